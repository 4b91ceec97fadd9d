import assert from "node:assert/strict";
import { test } from "node:test";
import {
  atHome,
  inOrder,
  planTurns,
  waitingAfter,
} from "../dinotable_web/games/manimals/check-plan.js";

const PACE_MS = 3000;

/** A result in which each card is one letter. Wrong cards have capitals. */
function result(player, correct, wrong, forgiven = "") {
  const net = Math.max(0, correct.length - wrong.length);
  const cards = { correct: [...correct], wrong: [...wrong], forgiven: [...forgiven] };
  return { player, ...cards, excused: [...forgiven], net, counted: net, gained: net };
}
const isBen = (player) => player === "ben";
const letters = (cards) => cards.map(({ card }) => card).join("");
const ROUND = inOrder([result("ada", "abc", "X"), result("ben", "def", "Y", "g")], isBen, false);
const planned = (cards, turns) =>
  planTurns(cards, turns * PACE_MS, PACE_MS)
    .map(letters)
    .join(" ");

test("this device's cards come first, and right ones before the wrong one that takes one back", () => {
  assert.equal(planned(ROUND, 40), "d e f g Y a b c X");
});

test("in Together every right card is in the nest before a wrong one takes any", () => {
  const results = [result("ada", "ab", "X"), result("ben", "d", "Y")];
  assert.equal(letters(inOrder(results, isBen, true)), "dabYX");
});

test("as time gets shorter the others' right cards are left out first, and then one's own", () => {
  assert.equal(planned(ROUND, 7), "d e f g Y a X");
  assert.equal(planned(ROUND, 4), "d g Y X");
  assert.equal(planned(ROUND, 2), "Y X");
});

test("wrong cards that get no turn of their own go back together, even with no time", () => {
  const round = inOrder([result("ada", "a", "WX"), result("ben", "", "YZ")], isBen, false);
  assert.equal(planned(round, 3), "Y Z WX");
  assert.equal(planned(round, -1), "YZWX");
});

test("a card that was passed over is at home until a wrong one takes it back", () => {
  const wrong = ROUND.find(({ card }) => card === "Y");
  const waiting = waitingAfter(ROUND, [wrong]);
  assert.equal(letters(atHome(ROUND, [wrong, ...waiting])), "def");
  assert.equal(letters(atHome(ROUND, waiting)), "de");
});

test("any round, at any pace, shows each wrong card once and keeps to its time", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let trial = 0; trial < 500; trial++) {
    let dealt = 0;
    const deal = (most) => Array.from({ length: below(most + 1) }, () => `card${dealt++}`);
    const results = ["ada", "ben", "cy", "di", "ed", "flo"]
      .slice(below(5))
      .map((player) => result(player, deal(5), deal(3), deal(1)));
    const all = inOrder(results, isBen, below(2) === 0);
    const paceMs = 2000 + below(4000);
    const budgetMs = paceMs + below(trial % 2 ? 14_000 : 114_000);
    const shown = [];
    let [waiting, leftMs] = [all, budgetMs];
    for (;;) {
      const [turn] = planTurns(waiting, leftMs, paceMs);
      if (!turn) break;
      shown.push(...turn);
      waiting = waitingAfter(waiting, turn);
      leftMs -= paceMs;
    }
    const wrongOf = (cards) => cards.filter(({ verdict }) => verdict === "wrong");
    assert.deepEqual(new Set(wrongOf(shown)), new Set(wrongOf(all)));
    assert.equal(new Set(shown).size, shown.length);
    assert.ok(leftMs >= 0, `trial ${trial} ran over`);
    assert.ok(shown.length === all.length || leftMs < paceMs, `trial ${trial} wasted time`);
  }
});
