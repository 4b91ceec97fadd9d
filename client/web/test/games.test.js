import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const WEB = new URL("../dinotable_web/", import.meta.url);
const RECORDINGS = new URL("../../../protocol/games/", import.meta.url);
const SHARED_PHASES = ["lobby", "over"];

const read = (path) => readFileSync(new URL(path, WEB), "utf8");
const unique = (items) => [...new Set(items)];

const games = readdirSync(new URL("games/", WEB), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

// The protocol's recorded games cover every variant, so they say which words belong to a game.
const states = readdirSync(RECORDINGS)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => JSON.parse(readFileSync(new URL(file, RECORDINGS), "utf8")).events)
  .map(({ state }) => state);
const variantsAndPhases = unique(
  states.flatMap(({ settings, phase }) => [settings.variant, phase]),
).filter((word) => !SHARED_PHASES.includes(word));

const ownFiles = ["games/index.js", "sdk/", ...games.map((game) => `games/${game}/`)];
const sharedFiles = readdirSync(WEB, { recursive: true })
  .filter((path) => /\.(js|css|html|webmanifest)$/.test(path))
  .filter((path) => !ownFiles.some((start) => path.startsWith(start)));

/**
 * Finds a game's name anywhere, even inside an identifier. Variants and phases are everyday words
 * that a comment may need, so they count only in a string, a selector or a property.
 */
function gameWordsIn(line) {
  const words = line
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  return [
    ...games.filter((game) => words.includes(game)),
    ...variantsAndPhases.filter((word) => new RegExp(`["'\`.=-]${word}\\b`).test(line)),
  ];
}

test("no shared file of the page names a game, a variant or a game's phase", () => {
  assert.ok(sharedFiles.includes("index.html") && sharedFiles.includes("screens/room.js"));
  const found = sharedFiles.flatMap((path) =>
    read(path)
      .split("\n")
      .flatMap((line, index) => gameWordsIn(line).map((word) => `${path}:${index + 1}: ${word}`)),
  );
  assert.deepEqual(found, []);
});

test("a game's words are found in code and in styles, but a dinosaur is no game", () => {
  assert.deepEqual(gameWordsIn("const isDinos = true;"), ["dinos"]);
  assert.deepEqual(gameWordsIn('variant === "turtle"'), ["turtle"]);
  assert.deepEqual(gameWordsIn('.manimals[data-phase="results"] {'), ["manimals", "results"]);
  assert.deepEqual(gameWordsIn("// The album is showing a dinosaur."), []);
});
