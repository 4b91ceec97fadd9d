// The 36 places of the table. A place stays the same element, in the same spot, for the whole game.
/** @import { ManimalsGame } from "../../sdk/protocol.js" */
import { cardName } from "../../app/deck.js";
import { h } from "../../app/dom.js";
import { moveWithArrows } from "../../app/focus.js";
import { t } from "../../app/words.js";
import { animal, colored, figure, icon, symbol } from "../../views/pictures.js";

/**
 * @typedef {object} LocalTable What only this device knows about the table.
 * @property {string[]} lifted The cards that were picked here, and await the server's answer.
 * @property {string[]} lastSeen For each place, the last card that lay in it.
 * @property {number} focused The place that last had the keyboard's focus.
 */
/**
 * @typedef {object} TableActions
 * @property {(card: string) => void} pick
 * @property {(place: number) => void} focus
 * @property {Presses} presses
 */

/**
 * A card is picked as the finger comes down, because waiting for the click would lose races. This
 * remembers the press, so that the click which follows it does not pick a second time.
 */
export class Presses {
  /** @type {number | null} */
  #pressedPlace = null;

  forget() {
    this.#pressedPlace = null;
  }

  /** @param {number} place @param {() => void} pick */
  handlersFor(place, pick) {
    return {
      onpointerdown: (/** @type {PointerEvent} */ { button }) => {
        if (button !== 0) return;
        this.#pressedPlace = place;
        pick();
      },
      // Keyboards, screen readers and scripts click without pressing first.
      onclick: (/** @type {MouseEvent} */ { detail }) => {
        if (this.#pressedPlace !== place || detail === 0) pick();
        this.forget();
      },
    };
  }
}

/** Whether somebody on this device may pick a card now. @param {Visit} visit */
function isLive(visit) {
  const { phase, turn } = visit.state;
  return turn ? visit.isHere(turn) : phase === "searching" && visit.seats.length > 0;
}

/** @param {Visit} visit @param {ManimalsGame} game @param {LocalTable} local @param {TableActions} actions */
export function tableView(visit, game, { lifted, lastSeen, focused }, actions) {
  const { phase, players } = visit.state;
  const live = isLive(visit);
  const revealedTrait = phase === "countdown" ? null : game.trait;

  /** @param {string | null} card @param {number} place */
  function placeView(card, place) {
    const taker = players.find(({ id }) => game.hands[id].includes(lastSeen[place]));
    const turned = card !== null && card === game.turned;
    const usable = live && card !== null && !turned;
    const emptyLabel = taker ? t("play.takenBy", { name: taker.name }) : t("play.empty");
    return h(
      "button.place",
      {
        "data-place": place,
        "data-card": card,
        "data-focus": place === focused,
        "aria-label": turned ? t("play.turned") : card ? cardName(card) : emptyLabel,
        "aria-disabled": !usable,
        tabindex: place === focused ? 0 : -1,
        class: { turned, lifted: card !== null && lifted.includes(card) },
        style: { "--place": place },
        onfocus: () => actions.focus(place),
        ...actions.presses.handlersFor(place, () => usable && actions.pick(card)),
      },
      card && !turned && h("span.face", { key: card }, animal(card)),
      turned &&
        h("span.face.back", null, icon("back-manimals"), revealedTrait && symbol(revealedTrait)),
      !card && taker && h("span.taker", colored(taker), figure({ color: taker.color })),
    );
  }

  return h(
    "div.table",
    {
      role: "group",
      "aria-label": t("play.table"),
      class: { live },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        actions.presses.forget();
        moveWithArrows(event);
      },
      // A long press on a card must not open the browser's menu for pictures.
      oncontextmenu: () => false,
    },
    game.table.map(placeView),
  );
}
