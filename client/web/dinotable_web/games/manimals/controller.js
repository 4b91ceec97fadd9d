// Reacts to the events of Manimals, and sends this device's grabs.
import { cardName } from "../../app/deck.js";
import { find, h } from "../../app/dom.js";
import { bubble, fly } from "../../app/motion.js";
import { play } from "../../app/sound.js";
import { announce, sayAndAnnounce } from "../../app/speech.js";
import { Store } from "../../app/store.js";
import { t } from "../../app/words.js";
import { Refusal } from "../../sdk/dinotable.js";
import { colored, figure, glyph, smallCard } from "../../views/pictures.js";
import { closeReactions } from "../../views/reactions.js";
import { seatElement } from "../../views/seats.js";
import { closeSheets } from "../../views/sheet.js";
import { explain, toast } from "../../views/toast.js";
import { turnWords } from "../../views/turn.js";
import { CheckAnimation } from "./check-animation.js";
import { gameIn, promptOf, screenParts } from "./screen.js";
import { Presses } from "./table.js";
import { timingsView } from "./timings.js";
import { isRace } from "./variants.js";

/** @implements {Controller} */
export class ManimalsController {
  #visit;
  #table = new Store(
    /** @type {import("./table.js").LocalTable} */ ({ lifted: [], lastSeen: [], focused: 0 }),
  );
  /** The grabs of this search, for the menu. */
  #grabs = new Store({ timings: /** @type {import("./timings.js").Timing[]} */ ([]) });
  #check = new CheckAnimation();
  #presses = new Presses();
  /** Whether this search's question has been spoken. In Turtle, not every turn repeats it. */
  #hasAsked = false;
  /** The step of the last scene. */
  #step = "";

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  view() {
    const parts = screenParts(this.#visit, this.#table.state, this.#check.progress, {
      pick: (card) => this.#pick(card),
      focus: (place) => this.#table.update({ focused: place }),
      presses: this.#presses,
    });
    return { ...parts, menuDetails: () => timingsView(this.#visit, this.#grabs.state.timings) };
  }

  close() {
    this.#check.finish();
  }

  onSecond() {
    if (this.#visit.state.phase === "countdown") play("tick");
  }

  /** @param {RoomEvent | null} event */
  onEvent(event) {
    const visit = this.#visit;
    const { phase, step, turn, settings } = visit.state;
    const isNewStep = step !== this.#step;
    this.#step = step;
    this.#rememberPlaces();
    if (phase !== "results") this.#check.finish();
    switch (event?.type) {
      case undefined:
      case "break_ended":
        if (isNewStep) this.#sayPrompt();
        return;
      case "nothing_found":
        toast(t("play.nothingFound"));
        return this.#sayPrompt();
      case "round_started":
        uncoverTable();
        if (visit.isHere(turn)) play("turn");
        return this.#sayPrompt();
      case "card_turned":
        uncoverTable();
        if (isRace(settings)) announce(t("play.getReady"));
        return play("flip");
      case "trait_revealed":
        this.#grabs.update({ timings: [] });
        this.#hasAsked = false;
        play("reveal");
        if (isRace(settings)) this.#sayPrompt();
        return;
      case "turn_started":
        return this.#onTurnStarted(event.player);
      case "card_taken":
        return this.#onCardTaken(event);
      case "player_done":
        return announce(`${visit.nameOf(event.player)}: ${t("play.isDone")}`);
      case "round_scored":
        this.#check.begin(gameIn(visit).results ?? []);
        return this.#sayPrompt();
    }
  }

  /** @param {string} player */
  #onTurnStarted(player) {
    const isHere = this.#visit.isHere(player);
    if (isHere) play("turn");
    if (isHere || !this.#hasAsked) this.#sayPrompt();
    else announce(turnWords(this.#visit));
    this.#hasAsked = true;
  }

  /** @param {{card: string, player: string, at_ms: number}} event */
  #onCardTaken({ card, player, at_ms }) {
    const visit = this.#visit;
    this.#grabs.update({ timings: [...this.#grabs.state.timings, { card, player, at_ms }] });
    fly(smallCard(card), this.#placeElement(card), seatElement(player));
    play(visit.isHere(player) ? "got" : "taken");
    announce(t("play.takes", { name: visit.nameOf(player), card: cardName(card) }));
  }

  #sayPrompt() {
    const { text, spoken = text } = promptOf(this.#visit);
    if (!this.#visit.state.paused) sayAndAnnounce(spoken);
  }

  /** The state says only that a place is empty, so note which card lay there while it is full. */
  #rememberPlaces() {
    const { lastSeen } = this.#table.state;
    const { table } = gameIn(this.#visit);
    this.#table.update({ lastSeen: table.map((card, place) => card ?? lastSeen[place]) });
  }

  /** The place where a card lies, or lay until it was taken. @param {string} card */
  #placeElement(card) {
    return find(`[data-place="${this.#table.state.lastSeen.lastIndexOf(card)}"]`);
  }

  /** Turns or grabs a card, which stays lifted until the server answers. @param {string} card */
  async #pick(card) {
    const visit = this.#visit;
    const { phase, step, turn } = visit.state;
    const seat = visit.seatOf(visit.me?.id);
    const { lifted } = this.#table.state;
    if (!seat || lifted.includes(card)) return;
    // A turn allows one card, so a second finger does nothing.
    if (turn && lifted.length) return;
    // The command leaves before the card is drawn as lifted, because drawing takes time in a race.
    const answer = phase === "choosing" ? seat.turnCard(card, step) : seat.grab(card, step);
    this.#table.update({ lifted: [...lifted, card] });
    play("lift");
    try {
      await answer;
    } catch (error) {
      const wasBeaten = error instanceof Refusal && error.by && !visit.isHere(error.by);
      if (wasBeaten) this.#onBeaten(card, error);
      else explain(error);
    } finally {
      this.#table.update({ lifted: this.#table.state.lifted.filter((each) => each !== card) });
    }
  }

  /** Shows who was quicker to a card. @param {string} card @param {Refusal} refusal */
  #onBeaten(card, { by, behind_ms }) {
    const winner = this.#visit.isInRoom && this.#visit.player(by);
    if (!winner) return;
    const { timings } = this.#grabs.state;
    this.#grabs.update({
      timings: timings.map((each) => (each.card === card ? { ...each, behind_ms } : each)),
    });
    const words = t("play.quicker", { name: winner.name });
    bubble(
      h("span.quicker", colored(winner), figure(winner), glyph("bolt")),
      this.#placeElement(card),
    );
    // The words go to the winner's seat, where they hide no card.
    bubble(h("span.quicker", colored(winner), h("span", null, words)), seatElement(winner.id));
    play("lost");
    announce(words);
  }
}

/** Closes whatever lies over the table, so that nobody misses the start of a search. */
function uncoverTable() {
  closeSheets();
  closeReactions();
}
