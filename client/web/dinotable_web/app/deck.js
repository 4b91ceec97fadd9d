// The cards and traits, as the server describes them.
import { getDeck } from "../sdk/dinotable.js";
import { ROOT } from "./site.js";
import { local } from "./words.js";

export const COLORS = ["red", "blue", "green", "yellow", "purple", "orange"];
export const REACTIONS = ["clap", "laugh", "wow", "oops", "heart", "roar"];

/** Filled in once, before the first drawing. @type {Deck} */
export const deck = { cards: [], traits: [] };

export async function loadDeck() {
  Object.assign(deck, await getDeck(ROOT));
}

/** @param {string} id */
export const cardOf = (id) => /** @type {Card} */ (deck.cards.find((card) => card.id === id));

/** @param {string} id */
export const traitOf = (id) => /** @type {Trait} */ (deck.traits.find((trait) => trait.id === id));

/** @param {string} id */
export const cardName = (id) => local(cardOf(id).name);
