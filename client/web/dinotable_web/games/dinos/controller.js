// Reacts to the events of Dinos, and sends this device's flips and swaps.
import { find } from "../../app/dom.js";
import { swap } from "../../app/motion.js";
import { play } from "../../app/sound.js";
import { announce, clearAnnouncements, sayAndAnnounce } from "../../app/speech.js";
import { Store } from "../../app/store.js";
import { t } from "../../app/words.js";
import { explain } from "../../views/toast.js";
import { dinoName, gameIn, promptOf, screenParts } from "./screen.js";

/** @param {number} place */
const placeElement = (place) => find(`[data-place="${place}"]`);

/** @implements {Controller} */
export class DinosController {
  #visit;
  /** @type {Store<import("./screen.js").Local>} */
  #local = new Store({ picked: /** @type {number[]} */ ([]), focused: 0 });
  /** The step of the last scene. Picks last only as long as their step. */
  #step = "";
  /** The prompt that was spoken last, so that each is spoken once. */
  #spoken = "";

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  view() {
    return screenParts(this.#visit, this.#local.state, {
      pick: (place) => this.#pick(place),
      focus: (place) => this.#local.update({ focused: place }),
    });
  }

  close() {
    clearAnnouncements();
  }

  /** @param {RoomEvent | null} event */
  onEvent(event) {
    const visit = this.#visit;
    if (visit.state.step !== this.#step) this.#local.update({ picked: [] });
    this.#step = visit.state.step;
    // A screen reader must not be able to read back where a dino was, once it is covered again.
    const isAllCovered = gameIn(visit).row.every((dino) => dino === null);
    if (isAllCovered && event?.type !== "reacted") clearAnnouncements();
    switch (event?.type) {
      case "turn_started":
        if (visit.seatOf(event.player)?.state.step === this.#step) play("turn");
        return;
      case "card_flipped":
        play("flip");
        return announce(t("dinos.cardIs", { place: event.place + 1, dino: dinoName(event.dino) }));
      case "cards_traded": {
        const [a, b] = event.places;
        const { heldMs } = visit;
        // This waits for the drawing, because a page that was just reloaded has no row before it.
        queueMicrotask(() => swap(placeElement(a), placeElement(b), heldMs));
        // The same two cards can swap twice in a row, and both swaps must be spoken.
        this.#spoken = "";
        return play("swap");
      }
      case "turn_ended":
        return play(event.hit ? "point" : "miss");
    }
  }

  /** Prompts are spoken here because not all come with an event: one follows the end of a swap. */
  onPromptMayDiffer() {
    const { paused } = this.#visit.state;
    const { text, spoken = text } = promptOf(this.#visit);
    if (!paused && spoken !== this.#spoken) sayAndAnnounce(spoken);
    this.#spoken = paused ? "" : spoken;
  }

  /** @param {number} place */
  #pick(place) {
    const { phase, turn } = this.#visit.state;
    const seat = this.#visit.seatOf(turn);
    if (!seat) return;
    if (phase === "trading") this.#pickToSwap(seat, place);
    else this.#flip(seat, place);
  }

  /** @param {Seat} seat @param {number} place */
  async #flip(seat, place) {
    const step = this.#step;
    if (this.#local.state.picked.includes(place)) return;
    this.#lift([...this.#local.state.picked, place]);
    await seat.flip(place, step).catch(explain);
    if (this.#step !== step) return;
    this.#local.update({ picked: this.#local.state.picked.filter((each) => each !== place) });
  }

  /**
   * The first tap lifts a card. The second swaps it with another, or puts the same one down.
   * @param {Seat} seat @param {number} place
   */
  async #pickToSwap(seat, place) {
    const step = this.#step;
    const { picked } = this.#local.state;
    if (picked.length === 0) return this.#lift([place]);
    if (picked.length > 1) return;
    if (picked[0] === place) return this.#lift([]);
    this.#lift([picked[0], place]);
    await seat.trade(picked[0], place, step).catch(explain);
    if (this.#step === step) this.#local.update({ picked: [] });
  }

  /** @param {number[]} picked */
  #lift(picked) {
    play("lift");
    this.#local.update({ picked });
  }
}
