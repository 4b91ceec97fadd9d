// A crowd of players, each a Room of the real JavaScript SDK, for `storm.py`.
//
//     node storm.mjs PORT FRESH_PORT
//
// 1. It plays a few rooms into the middle of a game at PORT, and prints their codes.
// 2. It reads the codes of their copies, seats four players in each, and prints a line.
// 3. When that node dies, new connections go to FRESH_PORT, as they would behind a proxy.
// 4. Once everybody is back and has grabbed a card, it prints what the players saw.

import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { createRoom, Room } from "../../client/web/dinotable_web/sdk/dinotable.js";
import { Line } from "../node/generator/line.mjs";

const SEATS = 4;
const GRABS_A_ROUND = 12;
// Six depths of game cover the hundred commits that can lie between two checkpoints.
const DEPTHS = 6;
const ORIGINALS = 4 * DEPTHS;
const TABLES_AT_ONCE = 32;
const PATIENCE_MS = 75_000;
const SETTINGS = { grab_gap_ms: 0, countdown_ms: 0, results_ms: 0, idle_ms: 600_000 };

const [firstPort, freshPort] = process.argv.slice(2).map(Number);
const site = `http://127.0.0.1:${firstPort}/`;
const seen = { sockets: 0, asks: 0 };
let port = firstPort;

/** As much of a WebSocket as the SDK uses. Node's own would cost more CPU than the server does. */
class LightSocket {
  constructor(url) {
    seen.sockets += 1;
    const receive = (bytes) => this.onmessage?.({ data: bytes.toString() });
    this.line = new Line(port, new URL(url).pathname, receive);
    this.line.open.then(() => this.onopen?.());
    this.line.closed.then(() => this.onclose?.({ code: 1006 }));
  }

  send(text) {
    this.line.send(text);
  }

  close() {
    this.line.cut();
  }
}

/** As much of `fetch` as the SDK uses to ask whether the site is up. */
function lightFetch(url, { signal }) {
  seen.asks += 1;
  return new Promise((resolve, reject) => {
    const answered = (response) =>
      resolve({ status: response.resume().statusCode, arrayBuffer: () => {} });
    const options = { host: "127.0.0.1", port, path: url.pathname, signal, agent: false };
    get(options, answered).on("error", reject);
  });
}

const freeCards = ({ state: { game } }) =>
  game.table.filter((card) => card !== null && card !== game.turned);

async function until(player, holds) {
  for await (const state of player.states()) if (holds(state)) return;
}

/** Turns cards until one has a trait that is worth a search. */
async function beginSearch(players) {
  const [first] = players;
  await until(first, ({ phase }) => phase === "choosing" || phase === "over");
  while (first.state.phase === "choosing") {
    const { step, turn } = first.state;
    const starter = players.find((each) => each.player === turn);
    await starter.turnCard(freeCards(first)[0], step);
    await until(first, (now) => now.step !== step && now.phase !== "countdown");
  }
  if (first.state.phase !== "searching") throw new Error(`no search, but ${first.state.phase}`);
  await Promise.all(players.map((each) => until(each, ({ step }) => step === first.state.step)));
}

async function playInto(rounds) {
  const { code } = await createRoom(site, SETTINGS);
  const players = [];
  for (let seat = 0; seat < SEATS; seat++) {
    players.push(new Room(site, code, { WebSocket: LightSocket }));
    await players[seat].join(`P${seat}`);
  }
  await players[0].start();
  await beginSearch(players);
  for (let round = 0; round < rounds; round++) {
    const cards = freeCards(players[0]).slice(0, Math.min(GRABS_A_ROUND, spare(players[0])));
    await Promise.all(cards.map((card, n) => players[n % SEATS].grab(card)));
    await Promise.all(players.map((each) => each.done()));
    await beginSearch(players);
  }
  return players;
}

/** How many cards may be taken, so that every seat still finds one after the storm. */
const spare = (player) => Math.max(0, freeCards(player).length - 3 * SEATS);

/** Each copy is a pair of its own code and its original's. */
async function seatEverybody(copies, originals) {
  const tables = [];
  const left = copies.values();
  const takeTurns = async () => {
    for (const [code, original] of left) {
      const seats = originals.find(([{ state }]) => state.code === original);
      const players = seats.map(() => new Room(site, code, { WebSocket: LightSocket }));
      await Promise.all(players.map((each, seat) => each.resume(seats[seat].token)));
      tables.push(players);
    }
  };
  await Promise.all(Array.from({ length: TABLES_AT_ONCE }, takeTurns));
  return tables;
}

const originals = await Promise.all(
  Array.from({ length: ORIGINALS }, (_, n) => playInto(n % DEPTHS)),
);
console.log(JSON.stringify(originals.map(([{ state }]) => state.code)));
const [copies] = await once(createInterface({ input: process.stdin }), "line");
for (const player of originals.flat()) player.close();
const tables = await seatEverybody(JSON.parse(copies), originals);
const away = new Set();
const backMs = [];
let lostAt = null;
let grabbed = 0;

/** Resolves when the player has lost their socket, has come back, and has taken a card. */
async function comeBack(player, seat, table) {
  const card = freeCards(player)[seat];
  player.on("status", () => (lostAt ??= performance.now()));
  player.on("state", ({ players }) => players.forEach((each, n) => each.away && away.add(table[n])));
  await new Promise((welcomed) => player.on("welcome", welcomed));
  backMs.push(performance.now() - lostAt);
  await player.grab(card);
  grabbed += 1;
}

const returns = Promise.allSettled(tables.flatMap((players) => players.map(comeBack)));
globalThis.fetch = lightFetch;
port = freshPort;
seen.sockets = 0;
console.log("playing");
await Promise.race([returns, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
const result = { ...seen, back_ms: backMs, away: away.size, grabbed };
process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit());
