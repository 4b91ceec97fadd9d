// The screen of Manimals: the prompt, the table or the check, the hand and the main button.
/** @import { ManimalsGame } from "../../sdk/protocol.js" */
/** @import { CheckProgress } from "./check-animation.js" */
/** @import { LocalTable, TableActions } from "./table.js" */
import { traitOf } from "../../app/deck.js";
import { h } from "../../app/dom.js";
import { local, number, t } from "../../app/words.js";
import { colored, figure, glyph, icon, smallCard, symbol } from "../../views/pictures.js";
import { attempt } from "../../views/toast.js";
import { turnWords } from "../../views/turn.js";
import { BEATS } from "./check-animation.js";
import { checkView } from "./check.js";
import { tableView } from "./table.js";
import { isRace } from "./variants.js";

/** @param {Visit} visit */
export const gameIn = (visit) => /** @type {ManimalsGame} */ (visit.state.game);

/** @param {Visit} visit @returns {Prompt} */
export function promptOf(visit) {
  const { phase, turn } = visit.state;
  const { round, rounds, trait, results } = gameIn(visit);
  const above = rounds ? t("play.roundOf", { round, rounds }) : t("play.round", { round });
  const player = visit.player(turn);
  const calling = visit.isHere(turn);
  if (phase === "choosing" && player) {
    const text = calling
      ? `${turnWords(visit)} ${t("play.turnACard")}`
      : t("play.turnsACard", { name: player.name });
    return {
      above,
      calling,
      text,
      picture: visit.isYou(turn) ? icon("variant-basic") : figure(player),
    };
  }
  if (phase === "countdown" || !trait) {
    const seconds = Math.max(1, visit.secondsLeft ?? 0);
    return {
      above,
      text: t("play.getReady"),
      picture: h("span.count", { key: seconds }, number(seconds)),
    };
  }
  const picture = symbol(trait);
  const question = local(traitOf(trait).question);
  if (phase === "results") {
    const gained = results?.find((result) => visit.isYou(result.player))?.gained;
    const verdict =
      gained === undefined
        ? ""
        : gained
          ? t("check.youGain", { count: gained })
          : t("check.goodTry");
    const text = t("check.title");
    return {
      picture,
      text,
      above: `${above} · ${local(traitOf(trait).name)}`,
      spoken: `${text} ${verdict}`.trim(),
    };
  }
  if (!player) return { above, picture, text: question, calling: visit.seats.length > 0 };
  const whose = turnWords(visit);
  return {
    above: `${whose} · ${above}`,
    picture,
    calling,
    text: question,
    spoken: `${question} ${whose}`,
  };
}

/** The main button: Done, Pass or Next. @param {Visit} visit @param {CheckProgress} check */
function actionView(visit, { takesTaps }) {
  const { phase, step, turn } = visit.state;
  const { done, ready } = gameIn(visit);
  const me = visit.me?.id ?? "";
  // A race's button is already there in the countdown, so that the reveal need not build it.
  const isBeforeRace = phase === "countdown" && isRace(visit.state.settings);
  const isReady = takesTaps && !isBeforeRace;
  /** @param {string} label @param {"tick" | "next"} picture @param {boolean} isSent @param {() => void} onclick */
  const button = (label, picture, isSent, onclick) =>
    h(
      "button.button.go",
      {
        key: phase === "results",
        "data-focus": phase === "results",
        "aria-disabled": isSent || !isReady,
        onclick: !isSent && isReady && onclick,
      },
      glyph(isSent ? "tick" : picture),
      isSent ? t("play.waitingShort") : label,
    );
  if (phase === "results") {
    return button(t("check.next"), "next", ready.includes(me), () =>
      visit.seats.forEach((seat) => attempt(seat.next(step))),
    );
  }
  const maySearch = phase === "searching" && (!turn || turn === me);
  if (!maySearch && !isBeforeRace) return null;
  const seats = visit.seats.filter((seat) => !turn || seat.player === turn);
  const sendDone = () => seats.forEach((seat) => attempt(seat.done(step)));
  return button(
    t(turn ? "play.pass" : "play.done"),
    turn ? "next" : "tick",
    done.includes(me),
    sendDone,
  );
}

/** The strip under the table: this player's cards and, in Turtle, whose turn it is. @param {Visit} visit */
function handView(visit) {
  const { phase, turn } = visit.state;
  if (phase === "results") return null;
  const player = phase === "searching" && visit.player(turn);
  const cards = gameIn(visit).hands[visit.me?.id ?? ""] ?? [];
  return [
    player &&
      h(
        "p.whose-turn",
        { ...colored(player), key: turn },
        figure(player),
        h("span.clipped", null, turnWords(visit)),
      ),
    cards.length > 0 &&
      h(
        "div.held",
        { role: "group", "aria-label": t("play.yourCards") },
        cards.map((id) => h("span", { key: id }, smallCard(id))),
      ),
  ];
}

/** @param {Visit} visit @param {CheckProgress} check @param {Player} player @returns {SeatNews} */
function seatNews(visit, check, { id, score }) {
  const { hands, done, ready, results } = gameIn(visit);
  if (visit.state.phase !== "results") {
    return { cards: hands[id].length, finished: done.includes(id) };
  }
  // The state already counts this round's points. The seat does once they have flown to it.
  const gained = results?.find((result) => result.player === id)?.gained ?? 0;
  return {
    score: check.beat === BEATS.home ? score : score - gained,
    finished: ready.includes(id),
  };
}

/** @param {State} state */
function clockMs({ phase, turn, settings }) {
  if (phase === "countdown") return null;
  if (phase === "results") return settings.results_ms;
  return turn ? settings.turn_ms : settings.idle_ms;
}

/**
 * @param {Visit} visit @param {LocalTable} table @param {CheckProgress} check
 * @param {TableActions} actions @returns {Parts}
 */
export function screenParts(visit, table, check, actions) {
  const game = gameIn(visit);
  const isChecking = visit.state.phase === "results";
  return {
    prompt: promptOf(visit),
    stage: isChecking ? checkView(visit, game, check) : tableView(visit, game, table, actions),
    hand: handView(visit),
    action: actionView(visit, check),
    clockMs: clockMs(visit.state),
    newsOf: (player) => seatNews(visit, check, player),
  };
}
