// The check plays in beats: the cards appear, they turn to their symbols, the wrong ones go back,
// and the points fly to their owners' seats. This file keeps the time, and check.js draws a beat.
/** @import { Result } from "../../sdk/protocol.js" */
import { find } from "../../app/dom.js";
import { fly, prefersStillness } from "../../app/motion.js";
import { play } from "../../app/sound.js";
import { Store } from "../../app/store.js";
import { icon } from "../../views/pictures.js";
import { seatElement } from "../../views/seats.js";
import { heapsOf } from "./heaps.js";

/** When each beat begins, in milliseconds after the check appears. */
export const BEATS = { cards: 0, symbols: 700, back: 2400, points: 3800, home: 4600 };
/** Players are still tapping when the race ends. For this long, no tap opens or skips anything. */
const IGNORE_TAPS_MS = 1000;

/** @typedef {{beat: number, takesTaps: boolean}} CheckProgress */
/** @type {CheckProgress} */
const FINISHED = { beat: BEATS.home, takesTaps: true };

export class CheckAnimation {
  #progress = new Store(FINISHED);
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];

  get progress() {
    return this.#progress.state;
  }

  /** @param {Result[]} results */
  begin(results) {
    this.finish();
    this.#progress.update({ takesTaps: false });
    this.#after(IGNORE_TAPS_MS, () => this.#progress.update({ takesTaps: true }));
    if (prefersStillness()) return;
    this.#progress.update({ beat: BEATS.cards });
    for (const beat of Object.values(BEATS)) {
      this.#after(beat, () => this.#progress.update({ beat }));
    }
    this.#after(BEATS.symbols, () => play("flip"));
    this.#after(BEATS.points, () => results.forEach(flyPointsToSeat));
  }

  /** Jumps to the last beat. */
  finish() {
    this.#timers.splice(0).forEach(clearTimeout);
    this.#progress.update(FINISHED);
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    this.#timers.push(setTimeout(action, ms));
  }
}

/** @param {Result} result */
function flyPointsToSeat(result) {
  const seat = seatElement(result.player);
  for (const id of heapsOf(result).points) {
    fly(icon("star"), find(`[data-checked="${id}"]`), seat, BEATS.home - BEATS.points);
  }
  if (result.gained) play("point");
}
