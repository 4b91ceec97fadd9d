// The check, which ends a round: each player's cards with their verdicts, at one beat.
/** @import { ManimalsGame, Result } from "../../sdk/protocol.js" */
/** @import { CheckProgress } from "./check-animation.js" */
import { cardName, cardOf, traitOf } from "../../app/deck.js";
import { h } from "../../app/dom.js";
import { local, t } from "../../app/words.js";
import { openAlbum } from "../../views/album.js";
import { mapOf, openAnimal } from "../../views/animal.js";
import { animal, colored, figure, glyph, icon, symbol } from "../../views/pictures.js";
import { BEATS } from "./check-animation.js";
import { heapsOf } from "./heaps.js";
import { slowLineNotice } from "./slow-line.js";
import { variantIcon } from "./variants.js";

const MOST_SYMBOLS = 5;
const MARKS = /** @type {const} */ ({ right: "tick", wrong: "cross", excused: "maybe" });

/** @param {Visit} visit @param {ManimalsGame} game @param {CheckProgress} progress */
export function checkView(visit, { results, missed, trait }, { beat, takesTaps }) {
  if (!results || !trait) return null;
  const ranked = [...results].sort((a, b) => b.gained - a.gained);
  const viewsOf = (/** @type {boolean} */ here) =>
    ranked
      .filter(({ player }) => visit.isHere(player) === here)
      .map((result) => resultView(visit, result, trait, beat >= BEATS.symbols));
  return h(
    "div.check",
    {
      role: "group",
      tabindex: 0,
      "aria-label": t("check.title"),
      class: {
        "takes-taps": takesTaps,
        "gone-back": beat >= BEATS.back,
        awarded: beat >= BEATS.points,
      },
    },
    slowLineNotice(visit),
    viewsOf(true),
    missedView(missed ?? []),
    viewsOf(false),
    h("button.button.small", { onclick: openAlbum }, icon("book"), t("album.title")),
  );
}

/** @param {Visit} visit @param {Result} result @param {string} trait @param {boolean} turned */
function resultView(visit, result, trait, turned) {
  const player = visit.player(result.player);
  if (!player) return null;
  const { staying, points, handicap, pairs, excused } = heapsOf(result);
  const tile = (/** @type {string} */ id, /** @type {keyof MARKS} */ verdict) =>
    tileView(id, verdict, trait, { turned, isPoint: points.includes(id) });
  /** @param {string} kind @param {Child} picture @param {string} why @param {Child} tiles */
  const heap = (kind, picture, why, tiles) =>
    h(`div.aside-heap.${kind}`, null, h("div.heap", null, tiles), h("p", null, picture, why));
  const { variant } = visit.state.settings;
  const pairTiles = pairs.map(({ wrong, along }) =>
    h("div.pair", null, tile(wrong, "wrong"), along && tile(along, "right")),
  );
  const wrongWhy = pairs[0]?.along ? "check.wrongTakes" : "check.wrongGoes";
  return h(
    "section.result",
    { ...colored(player), key: player.id },
    h(
      "h2",
      null,
      figure(player),
      h("bdi.clipped", null, player.name),
      h("span.unseen", null, t("check.gains", { count: result.gained })),
      h(
        "span.gained",
        null,
        points.map(() => icon("star")),
      ),
    ),
    staying.length > 0 &&
      h(
        "div.heap",
        null,
        staying.map((id) => tile(id, "right")),
      ),
    pairs.length > 0 && heap("returned", glyph("back"), t(wrongWhy), pairTiles),
    handicap.length > 0 &&
      heap(
        "returned",
        variantIcon(variant),
        t(`check.${variant}`, { count: handicap.length }),
        handicap.map((id) => tile(id, "right")),
      ),
    excused.length > 0 &&
      heap(
        "excused",
        glyph("maybe"),
        t("check.excusedWhy"),
        excused.map((id) => tile(id, "excused")),
      ),
    result.correct.length + pairs.length + excused.length === 0 &&
      h("p.note", null, t("check.noCards")),
  );
}

/**
 * @param {string} id @param {keyof MARKS} verdict @param {string} trait
 * @param {{turned: boolean, isPoint: boolean}} look
 */
function tileView(id, verdict, trait, { turned, isPoint }) {
  const label = t(`check.${verdict}`, { card: cardName(id), trait: local(traitOf(trait).name) });
  return h(
    `button.tile.is-${verdict}`,
    {
      key: id,
      "data-checked": id,
      "aria-label": label,
      class: { point: isPoint },
      onclick: () => openAnimal(id),
    },
    turned ? backOf(id, trait) : h("span.face", null, animal(id, "")),
    turned && h(`span.mark.${verdict}`, null, glyph(MARKS[verdict])),
  );
}

/** A card's other side: its map if a place was sought, or else its body's symbols. @param {string} id @param {string} trait */
function backOf(id, trait) {
  if (traitOf(trait).kind === "place")
    return h("span.face.places", null, mapOf(cardOf(id)), animal(id, ""));
  const symbols = cardOf(id)
    .traits.filter((each) => traitOf(each).kind === "body")
    .sort((a, b) => Number(b === trait) - Number(a === trait))
    .slice(0, MOST_SYMBOLS);
  return h(
    "span.face.symbols",
    null,
    animal(id, ""),
    symbols.map((each) => h("span", { class: { sought: each === trait } }, symbol(each))),
  );
}

/** @param {string[]} missed */
function missedView(missed) {
  if (!missed.length) return null;
  const card = (/** @type {string} */ id) =>
    h("button.small-card", { onclick: () => openAnimal(id) }, animal(id));
  return h(
    "section.result.missed",
    null,
    h("h2", null, icon("search-find"), t("check.missed")),
    h("div.heap", null, missed.map(card)),
  );
}
