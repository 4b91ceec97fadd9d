/** @import { Result } from "../../sdk/protocol.js" */

/**
 * Lays out one player's scored cards for the check. The server's figures say how many cards go
 * where; this only picks which ones to draw there, keeping the first that were grabbed.
 * @param {Result} result
 */
export function heapsOf({ correct, wrong, excused, net, counted, gained }) {
  const staying = Math.max(counted, gained);
  const takenAlong = correct.slice(net);
  return {
    staying: correct.slice(0, staying),
    points: correct.slice(0, gained),
    handicap: correct.slice(staying, net),
    /** Each wrong card, with the right one that it takes back, if there is one left. */
    pairs: wrong.map((card, index) => ({ wrong: card, along: takenAlong[index] ?? null })),
    excused,
  };
}
