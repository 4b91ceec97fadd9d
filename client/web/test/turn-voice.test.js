import assert from "node:assert/strict";
import { test } from "node:test";
import { TurnVoice } from "../dinotable_web/games/manimals/turn-voice.js";

/** A voice that has begun to explain Pass, and goes on until `finish` is called. */
function explaining({ mock }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const said = [];
  const utterance = {};
  const voice = new TurnVoice((text) => {
    said.push(text);
    return utterance;
  });
  voice.say("Horns?", "Tap the flag.");
  utterance.onstart();
  mock.timers.tick(3000);
  return { voice, said, finish: () => utterance.onend() };
}

test("Pass is explained once, and the newest prompt waits for the end of it", (context) => {
  const { voice, said, finish } = explaining(context);
  voice.say("One more!", "Tap the flag.");
  voice.say("Ben, your turn!", "Tap the flag.");
  assert.deepEqual(said, ["Horns? Tap the flag."]);
  finish();
  voice.say("Ada, your turn!", "Tap the flag.");
  assert.deepEqual(said, ["Horns? Tap the flag.", "Ben, your turn!", "Ada, your turn!"]);
});

test("a prompt whose turn is over is never said", (context) => {
  const { voice, said, finish } = explaining(context);
  voice.say("One more!");
  voice.dropWaiting();
  finish();
  assert.deepEqual(said, ["Horns? Tap the flag."]);
});

test("an explanation that was cut off comes again at this device's next turn", (context) => {
  const { voice, said } = explaining(context);
  voice.stop();
  voice.say("Ben is playing.");
  voice.say("Wings?", "Tap the flag.");
  assert.deepEqual(said.slice(1), ["Ben is playing.", "Wings? Tap the flag."]);
});
