// The album: every animal of the deck, by group.
import { cardName, deck } from "../app/deck.js";
import { h } from "../app/dom.js";
import { t } from "../app/words.js";
import { openAnimal } from "./animal.js";
import { animal } from "./pictures.js";
import { openSheet } from "./sheet.js";

/** @param {string} name */
const longestWord = (name) => Math.max(...name.split(/[ -]/).map((word) => word.length));

/** @param {Card} card */
const entry = ({ id }) =>
  h(
    "li",
    null,
    h(
      "button.album-card",
      { onclick: () => openAnimal(id) },
      animal(id, ""),
      h("span", { style: { "--letters": longestWord(cardName(id)) } }, cardName(id)),
    ),
  );

/** @param {string} group */
const shelf = (group) => [
  h("h3", null, t(`groups.${group}`)),
  h(
    "ul.album",
    { "data-group": group },
    deck.cards.filter((card) => card.group === group).map(entry),
  ),
];

export function openAlbum() {
  const groups = [...new Set(deck.cards.map((card) => card.group))];
  openSheet(() => ({
    title: t("album.title"),
    wide: true,
    body: [groups.map(shelf), h("p.note", null, t("album.caveat"))],
  }));
}
