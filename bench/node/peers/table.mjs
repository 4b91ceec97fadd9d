// What the peers' rooms and the generator agree on: the cards of a fresh table, and a game.

export const SEATS = 4;

/** As many cards as Manimals lets the players grab, with ids about as long as its own. */
export const CARDS = Array.from({ length: 35 }, (_, place) => `animal-no-${10 + place}`);

/** A game of Manimals with its default settings. */
export const ROUNDS = 7;
export const COUNTDOWN_MS = 3000;
