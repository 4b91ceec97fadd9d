// Shows a room's events no faster than a player can follow them.
//
// A poor line can deliver several turns at once. So every event becomes a scene, which is the
// event with the state after it, and scenes wait in a queue. A game can ask that a scene be held:
// it then stays on the screen for a time, and the scenes behind it wait. A game that asks for no
// holds is shown as it arrives.

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {RoomEvent | null} event Null if the whole state was replaced, as after reconnecting.
 */
/**
 * @typedef {object} Pacing What a game says about the speed at which it is shown.
 * @property {(scene: Scene) => number} holdMs How long the scene must stay on the screen, or 0.
 * @property {(held: Scene) => boolean} delaysPause Whether a pause must wait for this hold to end.
 * @property {(state: State, before: State | undefined) => Scene[]} missedScenes What to show ahead
 *   of a state that replaces `before` with no events between them.
 */

/** The part of the state that must not change during a hold. @param {State} state */
const tableOf = (state) => JSON.stringify([state.phase, state.turn, state.game]);

export class Pacer {
  /** @type {Scene[]} */
  #queue = [];
  /** The last state that was added, whether or not it has been shown. @type {State | undefined} */
  #newest;
  /** @type {Scene | null} */
  #held = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #pacingOf;
  #show;
  #onHoldEnd;

  /**
   * @param {(state: State) => Pacing | undefined} pacingOf
   * @param {(scene: Scene) => void} show
   * @param {() => void} onHoldEnd Called after the scenes that were waiting have been shown.
   */
  constructor(pacingOf, show, onHoldEnd) {
    this.#pacingOf = pacingOf;
    this.#show = show;
    this.#onHoldEnd = onHoldEnd;
  }

  /** The scene that is being held on the screen now. */
  get held() {
    return this.#held;
  }

  /** @param {State} state @param {RoomEvent | null} event */
  add(state, event) {
    const pacing = this.#pacingOf(state);
    if (pacing && !event) this.#queue.push(...pacing.missedScenes(state, this.#newest));
    this.#newest = state;
    const wasEndedEarly = event?.type === "game_over" && !state.winners.length;
    if (wasEndedEarly) this.stop();
    this.#queue.push({ state, event });
    this.#advance();
  }

  /** Ends the hold, and drops the scenes that are waiting. */
  stop() {
    clearTimeout(this.#timer);
    this.#held = null;
    this.#queue = [];
  }

  #advance() {
    while (this.#queue.length && this.#mayShow(this.#queue[0])) {
      const [scene] = this.#queue.splice(0, 1);
      const ms = this.#held ? 0 : this.#holdMs(scene);
      if (ms) {
        this.#held = scene;
        this.#timer = setTimeout(() => this.#endHold(), ms);
      }
      this.#show(scene);
    }
  }

  #endHold() {
    this.#held = null;
    this.#advance();
    this.#onHoldEnd();
  }

  /** @param {Scene} scene */
  #holdMs(scene) {
    return this.#pacingOf(scene.state)?.holdMs(scene) ?? 0;
  }

  /**
   * During a hold, only a scene that leaves the table as it is may be shown, such as an emoji.
   * @param {Scene} scene
   */
  #mayShow(scene) {
    const held = this.#held;
    if (!held) return true;
    if (scene.event && this.#holdMs(scene)) return false;
    if (scene.state.paused && this.#pacingOf(held.state)?.delaysPause(held)) return false;
    return tableOf(scene.state) === tableOf(held.state);
  }
}
