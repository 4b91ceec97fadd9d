import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fold } from "../dinotable_web/sdk/dinotable.js";

const folder = new URL("../../../protocol/games/", import.meta.url);
const files = readdirSync(folder);

test("there is a recorded game of every variant", () => assert.equal(files.length, 8));

for (const file of files) {
  test(`folding ${file} gives the recorded state after every event`, () => {
    const { welcome, events } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    assert.ok(events.length > 10);
    let state = welcome.state;
    for (const { event, state: recorded } of events) {
      const [before, copy] = [state, structuredClone(state)];
      state = fold(state, event);
      assert.deepEqual(state, recorded, `after ${event.seq}, ${event.type}`);
      assert.deepEqual(before, copy, "the earlier state is left as it was");
    }
  });
}

test("an event of an unknown type changes only what its state says", () => {
  const state = { settings: {}, game: null };
  assert.equal(fold(state, { type: "new_thing", seq: 2 }), state);
  assert.deepEqual(fold(state, { type: "new_thing", seq: 2, state: { a: 1 } }), { a: 1 });
});
