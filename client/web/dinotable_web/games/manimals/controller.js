// Reacts to the events of Manimals, and sends this device's grabs.
/** @import { GrabLost } from "../../sdk/protocol.js" */
/** @import { LocalTable } from "./table.js" */
import { cardName } from "../../app/deck.js";
import { Memo, find } from "../../app/dom.js";
import { afterFrame, needsMoreTimings, timeDrawing } from "../../app/drawing-time.js";
import { bubble, fly } from "../../app/motion.js";
import { play } from "../../app/sound.js";
import { announce, sayAndAnnounce } from "../../app/speech.js";
import { Store, change } from "../../app/store.js";
import { t } from "../../app/words.js";
import { Refusal } from "../../sdk/dinotable.js";
import { smallCard } from "../../views/pictures.js";
import { closeReactions } from "../../views/reactions.js";
import { seatElement } from "../../views/seats.js";
import { closeSheets } from "../../views/sheet.js";
import { explain, toast } from "../../views/toast.js";
import { turnWords } from "../../views/turn.js";
import { CheckAnimation } from "./check-animation.js";
import { NEAR_MISS_MS, nearMissBanner, nearMissWords } from "./near-miss.js";
import { gameIn, promptOf, screenParts } from "./screen.js";
import { slowLineNotice } from "./slow-line.js";
import { Presses, isLive } from "./table.js";
import { timingsView } from "./timings.js";
import { isRace } from "./variants.js";

/** @implements {Controller} */
export class ManimalsController {
  #visit;
  #table = new Store(
    /** @type {LocalTable} */ ({ lifted: [], lastSeen: [], focused: 0, nearMisses: [] }),
  );
  /** The grabs of this search, for the menu. */
  #grabs = new Store({ timings: /** @type {import("./timings.js").Timing[]} */ ([]) });
  #check = new CheckAnimation();
  #presses = new Presses();
  #places = new Memo();
  /** When each card that somebody else took in this race left the screen. @type {Map<string, number>} */
  #goneAt = new Map();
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
      pick: (place) => this.#pick(place),
      focus: (place) => this.#table.update({ focused: place }),
      presses: this.#presses,
      places: this.#places,
    });
    const menuDetails = () => [
      slowLineNotice(this.#visit),
      timingsView(this.#visit, this.#grabs.state.timings),
    ];
    return { ...parts, menuDetails };
  }

  close() {
    this.#check.finish();
  }

  onSecond() {
    if (this.#visit.state.phase !== "countdown") return;
    play("tick");
    if (needsMoreTimings()) this.#afterFrame(rehearseReveal);
  }

  /** @param {RoomEvent | null} event */
  onEvent(event) {
    const visit = this.#visit;
    const { phase, step, turn, settings } = visit.state;
    const isNewStep = step !== this.#step;
    this.#step = step;
    this.#rememberPlaces();
    if (phase !== "searching") this.#forgetNearMisses();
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
        return this.#onTraitRevealed();
      case "turn_started":
        return this.#onTurnStarted(event.player);
      case "card_taken":
        return this.#onCardTaken(event);
      case "grab_lost":
        return this.#onGrabLost(event);
      case "player_done":
        return announce(`${visit.nameOf(event.player)}: ${t("play.isDone")}`);
      case "round_scored":
        this.#check.begin(gameIn(visit).results ?? []);
        return this.#sayPrompt();
    }
  }

  /** Puts off sound and speech, and drops them if the game moves on first. @param {() => void} action */
  #afterFrame(action) {
    const visit = this.#visit;
    const { step } = visit.state;
    afterFrame(() => visit.isInRoom && visit.state.step === step && action());
  }

  #onTraitRevealed() {
    this.#grabs.update({ timings: [] });
    this.#hasAsked = false;
    if (!isRace(this.#visit.state.settings)) return play("reveal");
    timeDrawing();
    this.#afterFrame(() => {
      play("reveal");
      this.#sayPrompt();
    });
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
    const isHere = visit.isHere(player);
    if (!isHere && isRace(visit.state.settings)) this.#goneAt.set(card, performance.now());
    afterFrame(() => play(isHere ? "got" : "taken"));
    announce(t("play.takes", { name: visit.nameOf(player), card: cardName(card) }));
  }

  /** Shows the two players, and those who only watch, who was quicker. @param {GrabLost} miss */
  #onGrabLost(miss) {
    const visit = this.#visit;
    const { card, player, by, behind_ms } = miss;
    const winner = visit.player(by);
    const hasLost = visit.isHere(player);
    const isBystander = visit.seats.length > 0 && !hasLost && !visit.isHere(by);
    if (!winner || isBystander) return;
    this.#table.update({ nearMisses: [...this.#table.state.nearMisses, miss] });
    announce(nearMissWords(winner, miss));
    afterFrame(() => bubble(nearMissBanner(winner, miss), find(".seats")));
    if (!hasLost) return;
    const { timings } = this.#grabs.state;
    this.#grabs.update({
      timings: timings.map((each) => (each.card === card ? { ...each, behind_ms } : each)),
    });
    afterFrame(() => play("lost"));
  }

  #forgetNearMisses() {
    this.#goneAt.clear();
    this.#table.update({ nearMisses: [] });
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

  /** The card that a tap on a place means: the one there, or one that has just gone. @param {number} place */
  #cardMeant(place) {
    const { table, turned } = gameIn(this.#visit);
    if (table[place]) return table[place] === turned ? null : table[place];
    const gone = this.#table.state.lastSeen[place];
    const goneForMs = performance.now() - (this.#goneAt.get(gone) ?? -Infinity);
    return goneForMs <= NEAR_MISS_MS ? gone : null;
  }

  /** Turns or grabs a card, which stays lifted until the server answers. @param {number} place */
  async #pick(place) {
    const visit = this.#visit;
    const card = this.#cardMeant(place);
    const { phase, step, turn } = visit.state;
    const seat = visit.seatOf(visit.me?.id);
    const { lifted } = this.#table.state;
    if (!card || !seat || !isLive(visit) || lifted.includes(card)) return;
    // A turn allows one card, so a second finger does nothing.
    if (turn && lifted.length) return;
    // The command leaves before the card is drawn as lifted, because drawing takes time in a race.
    const answer = phase === "choosing" ? seat.turnCard(card, step) : seat.grab(card, step);
    this.#table.update({ lifted: [...lifted, card] });
    afterFrame(() => play("lift"));
    try {
      await answer;
    } catch (error) {
      const metABreak =
        error instanceof Refusal && error.code === "paused" && phase === "searching";
      if (metABreak) toast(t("play.grabPaused"));
      else explain(error);
    } finally {
      this.#table.update({ lifted: this.#table.state.lifted.filter((each) => each !== card) });
    }
  }
}

/**
 * Before the first race no reveal has been timed, so this times a drawing of the page as it is.
 * The reveal does the same work and more, so the device gets no more credit than it is due.
 */
function rehearseReveal() {
  timeDrawing();
  change(() => {});
}

/** Closes whatever lies over the table, so that nobody misses the start of a search. */
function uncoverTable() {
  closeSheets();
  closeReactions();
}
