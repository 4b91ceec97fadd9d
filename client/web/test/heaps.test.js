import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { heapsOf } from "../dinotable_web/games/manimals/heaps.js";

test("a wrong card takes a right one along, and the handicap the next", () => {
  const correct = ["a", "b", "c", "d", "e", "f"];
  assert.deepEqual(
    heapsOf({ correct, wrong: ["x"], excused: ["y"], net: 5, counted: 2, gained: 1 }),
    {
      staying: ["a", "b"],
      points: ["a"],
      handicap: ["c", "d", "e"],
      pairs: [{ wrong: "x", along: "f" }],
      excused: ["y"],
    },
  );
});

test("a Cheetah's consolation points are not shown as put back", () => {
  const heaps = heapsOf({
    correct: ["a", "b", "c"],
    wrong: [],
    excused: [],
    net: 3,
    counted: 0,
    gained: 2,
  });
  assert.deepEqual([heaps.points, heaps.handicap], [["a", "b"], ["c"]]);
});

test("in the recorded games each grabbed card is drawn once, and the points are the kept cards", () => {
  for (const variant of ["basic", "turtle", "kangaroo", "cheetah"]) {
    const file = new URL(`../../../protocol/games/manimals-${variant}.json`, import.meta.url);
    const rounds = JSON.parse(readFileSync(file, "utf8")).events.filter(
      ({ event }) => event.type === "round_scored",
    );
    assert.ok(rounds.length);
    for (const { game } of rounds.map(({ state }) => state)) {
      for (const result of game.results) {
        const { staying, points, handicap, pairs, excused } = heapsOf(result);
        const drawn = [...staying, ...handicap, ...excused, ...pairs.flatMap(Object.values)].filter(
          Boolean,
        );
        assert.deepEqual(drawn.sort(), [...game.hands[result.player]].sort());
        assert.ok(points.every((card) => game.kept[result.player].includes(card)));
      }
    }
  }
});
