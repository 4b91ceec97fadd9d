// The screen of Dinos: the path, the search card and the row of cards.
/** @import { DinosGame } from "../../sdk/protocol.js" */
import { cardName } from "../../app/deck.js";
import { h } from "../../app/dom.js";
import { moveWithArrows } from "../../app/focus.js";
import { list, number, t } from "../../app/words.js";
import { animal, figure, glyph, icon, smallCard } from "../../views/pictures.js";
import { turnWords } from "../../views/turn.js";
import { pathView } from "./path.js";

/**
 * @typedef {object} Local What only this device knows.
 * @property {number[]} picked The lifted places: a swap's first card, or cards awaiting an answer.
 * @property {number} focused The place that last had the keyboard's focus.
 */
/** @typedef {{pick: (place: number) => void, focus: (place: number) => void}} Actions */

/** @param {Visit} visit */
export const gameIn = (visit) => /** @type {DinosGame} */ (visit.state.game);

/** @param {string} dino */
export const dinoName = (dino) => (dino === "blank" ? t("dinos.blank") : cardName(dino));

/** @param {string} dino */
export const dinoPicture = (dino) =>
  dino === "blank" ? icon("blank", dinoName(dino)) : animal(dino);

/** The two places that are changing over on the screen now, if any. @param {Visit} visit */
function swappingPlaces({ heldEvent }) {
  return heldEvent?.type === "cards_traded" ? heldEvent.places : null;
}

/**
 * Whether a card can be picked: the turn is this device's, and the screen has caught up with it.
 * @param {Visit} visit
 */
function isLive(visit) {
  const { phase, step, turn } = visit.state;
  if (visit.isCatchingUp || swappingPlaces(visit)) return false;
  return phase !== "showing" && visit.seatOf(turn)?.state.step === step;
}

/** @param {Visit} visit @returns {Prompt} */
export function promptOf(visit) {
  if (visit.isShowingGap) {
    const picture = h("span.recap", null, icon("search-trade"), badge("question"));
    return { picture, text: t("dinos.mayHaveMoved") };
  }
  const prompt = livePrompt(visit);
  if (!visit.isCatchingUp) return prompt;
  const text = t("dinos.missed");
  return {
    picture: h("span.recap", null, prompt.picture, badge("back")),
    above: visit.nameOf(visit.state.turn),
    text,
    spoken: swappingPlaces(visit) ? `${text}: ${prompt.spoken}` : text,
  };
}

/** @param {import("../../views/pictures.js").GlyphName} name */
const badge = (name) => h("span.recap-badge", null, glyph(name));

/** @param {Visit} visit @returns {Prompt} */
function livePrompt(visit) {
  const { phase, turn } = visit.state;
  const { search, hit } = gameIn(visit);
  const player = visit.player(turn);
  const picture = player ? figure(player) : icon("search-find");
  const name = player?.name ?? "";
  const swapping = swappingPlaces(visit);
  if (swapping) {
    const spoken = t("dinos.swapped", { a: swapping[0] + 1, b: swapping[1] + 1 });
    return { picture, above: name, text: t("dinos.watch"), spoken };
  }
  if (phase === "showing")
    return { picture, above: name, text: t(hit ? "dinos.hit" : "dinos.miss") };
  const calling = visit.isHere(turn);
  const text = turnWords(visit);
  const task =
    search.kind === "find"
      ? t("dinos.find", { dinos: list(search.dinos.map(cardName)) })
      : t(calling ? "dinos.swapTwo" : "dinos.swapComing");
  return { picture, calling, text, spoken: `${text} ${task}` };
}

/** @param {Visit} visit */
function searchCardView(visit) {
  const { search, row, hit, pile } = gameIn(visit);
  if (search.kind !== "find" || swappingPlaces(visit)) {
    const isAsked = visit.isHere(visit.state.turn) && !visit.isCatchingUp;
    const words = isAsked && !swappingPlaces(visit) ? "dinos.swapTwo" : "dinos.swap";
    return h(
      "div.search-card.trade",
      { key: "trade" },
      icon("search-trade"),
      h("p", null, t(words)),
    );
  }
  const wanted = (/** @type {string} */ dino) =>
    h(
      "span.wanted",
      { key: dino },
      smallCard(dino),
      row.includes(dino) && h("span.mark.right", null, glyph("tick")),
    );
  return h(
    "div.search-card",
    { key: pile, class: { hit }, role: "group", "aria-label": t("dinos.searchCard") },
    icon("search-find"),
    search.dinos.map(wanted),
  );
}

/** @param {Visit} visit @param {Local} local @param {Actions} actions @param {number} place */
function cardView(visit, { picked, focused }, actions, place) {
  const live = isLive(visit);
  const { row, search } = gameIn(visit);
  const dino = row[place];
  const lifted = picked.includes(place);
  const moving = swappingPlaces(visit)?.includes(place);
  const isWanted = search.kind === "find" && dino !== null && search.dinos.includes(dino);
  const usable = live && dino === null;
  return h(
    "div.slot",
    null,
    h(
      "button.dino-card",
      {
        "data-place": place,
        "data-focus": place === focused,
        "aria-label": t("dinos.cardIs", {
          place: place + 1,
          dino: dino ? dinoName(dino) : t("dinos.covered"),
        }),
        "aria-disabled": !usable,
        "aria-pressed": visit.state.phase === "trading" && live ? lifted : null,
        class: { lifted, moving },
        onfocus: () => actions.focus(place),
        onclick: usable && (() => actions.pick(place)),
      },
      dino
        ? h("span.face", null, dinoPicture(dino))
        : h("span.face.back", null, icon("back-dinos")),
      dino &&
        h(`span.mark.${isWanted ? "right" : "wrong"}`, null, glyph(isWanted ? "tick" : "cross")),
      moving && h("span.mark.swapping", null, glyph("swap")),
    ),
    h("span.slot-number", { "aria-hidden": true }, number(place + 1)),
  );
}

/** @param {Visit} visit @param {Local} local @param {Actions} actions @returns {Parts} */
export function screenParts(visit, local, actions) {
  const { phase, settings } = visit.state;
  const { row } = gameIn(visit);
  return {
    prompt: promptOf(visit),
    clockMs: phase === "showing" ? null : settings.turn_ms,
    stage: h(
      "div.hunt",
      { style: { "--cards": row.length }, class: { "catching-up": visit.isCatchingUp } },
      pathView(visit),
      searchCardView(visit),
      h(
        "div.row",
        {
          role: "group",
          "aria-label": t("play.table"),
          class: { live: isLive(visit) },
          onkeydown: moveWithArrows,
        },
        row.map((_, place) => cardView(visit, local, actions, place)),
      ),
    ),
  };
}
