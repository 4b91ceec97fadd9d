// A game that "Play now" starts is guided: the voice and a pointing hand show what to do. The mark
// is kept for the tab, so it outlasts a reload, and somebody who joins by the link does not get it.
import { tab } from "./storage.js";

/** @param {string} code The room's code. */
export function markGuided(code) {
  tab.set(`${code}:guided`, true);
}

/** @param {string} code The room's code. */
export const isGuided = (code) => tab.get(`${code}:guided`) === true;
