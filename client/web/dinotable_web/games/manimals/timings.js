// The milliseconds of a race, which the menu shows to grown-ups.
import { cardName } from "../../app/deck.js";
import { h } from "../../app/dom.js";
import { milliseconds } from "../../app/measures.js";
import { t } from "../../app/words.js";
import { isRace } from "./variants.js";

/**
 * @typedef {object} Timing One grab that won its card.
 * @property {string} card
 * @property {string} player
 * @property {number} at_ms
 * @property {number | null} [behind_ms] How much later this device grabbed the same card, if it did.
 */

/** @param {State} state */
export function creditNote({ game, settings }) {
  if (game?.kind !== "manimals" || !isRace(settings)) return null;
  return h("p.note", null, t("menu.creditWhy", { time: milliseconds(game.hold_ms) }));
}

/** @param {Visit} visit @param {Timing[]} timings */
export function timingsView(visit, timings) {
  const { game, settings } = visit.state;
  if (game?.kind !== "manimals" || !isRace(settings) || !timings.length) return null;
  const row = (/** @type {Timing} */ { card, player, at_ms, behind_ms }) =>
    h(
      "li",
      null,
      t("menu.grab", {
        card: cardName(card),
        name: visit.nameOf(player),
        time: milliseconds(at_ms),
      }),
      typeof behind_ms === "number" && ` ${t("menu.behind", { time: milliseconds(behind_ms) })}`,
    );
  return [h("h3", null, t("menu.grabs")), h("ol.timings", null, timings.map(row))];
}
