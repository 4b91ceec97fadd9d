// Chooses which cards the check shows one by one, and in what order.
//
// The server's clock does not wait for the check, and a round can have more cards than there is
// time for. So the choice is made again before each card, from the time that is really left.
// A wrong card is never left out: those that get no turn of their own go back in one group, last.
/** @import { Result } from "../../sdk/protocol.js" */
import { heapsOf } from "./heaps.js";

/** @typedef {"right" | "excused" | "forgiven" | "wrong"} Verdict */
/**
 * @typedef {object} Checked A card that somebody took.
 * @property {string} card
 * @property {string} player
 * @property {Verdict} verdict
 * @property {boolean} isOwn Whether its player sits at this device.
 * @property {string | null} along The right card that a wrong one takes back.
 */

/**
 * All of a round's cards in the order of showing: player by player, this device's first. Right
 * cards come before wrong ones, so that a card is at home before it is taken back. In Together the
 * players have one home, and so everybody's right cards come before anybody's wrong ones.
 * @param {Result[]} results @param {(player: string) => boolean} isHere @param {boolean} isTogether
 * @returns {Checked[]}
 */
export function inOrder(results, isHere, isTogether) {
  const cards = heapsOf(results, isTogether).flatMap((heaps, index) => {
    const { player } = heaps;
    /** @param {string} card @param {Verdict} verdict @param {string | null} along */
    const checked = (card, verdict, along = null) => {
      return { card, player, verdict, along, isOwn: isHere(player) };
    };
    return [
      ...results[index].correct.map((card) => checked(card, "right")),
      ...heaps.excused.map((card) => checked(card, "excused")),
      ...heaps.forgiven.map((card) => checked(card, "forgiven")),
      ...heaps.pairs.map(({ wrong, along }) => checked(wrong, "wrong", along)),
    ];
  });
  cards.sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
  if (isTogether) cards.sort((a, b) => Number(isWrong(a)) - Number(isWrong(b)));
  return cards;
}

/** @param {Checked} checked */
const isWrong = ({ verdict }) => verdict === "wrong";

/** A mistake teaches most. The lower the number, the surer a card is of a turn of its own. */
const RANKS = { wrong: 0, forgiven: 1, right: 2, excused: 3 };
/** @param {Checked} checked */
const rankOf = ({ isOwn, verdict }) => RANKS[verdict] + (isOwn ? 0 : Object.keys(RANKS).length);

/**
 * Plans the turns that fit into the time. A turn is one card, or the last group of wrong ones.
 * @param {Checked[]} waiting In the order of showing.
 * @param {number} ms The time for cards. @param {number} paceMs What one turn takes.
 * @returns {Checked[][]}
 */
export function planTurns(waiting, ms, paceMs) {
  const turns = Math.max(0, Math.floor(ms / paceMs));
  const ranked = [...waiting].sort((a, b) => rankOf(a) - rankOf(b));
  const needsGroup = ranked.slice(turns).some(isWrong);
  const chosen = ranked.slice(0, needsGroup ? Math.max(0, turns - 1) : turns);
  const alone = waiting.filter((each) => chosen.includes(each)).map((each) => [each]);
  const group = waiting.filter((each) => isWrong(each) && !chosen.includes(each));
  return group.length ? [...alone, group] : alone;
}

/**
 * The cards that still wait once a turn has begun. Those that it has passed over are settled
 * without a word, unless they are wrong.
 * @param {Checked[]} waiting @param {Checked[]} turn
 */
export function waitingAfter(waiting, turn) {
  const reached = turn.length > 1 ? waiting.length : waiting.indexOf(turn[0]);
  return waiting.filter(
    (each, index) => !turn.includes(each) && (index > reached || isWrong(each)),
  );
}

/**
 * The right cards that are at home: settled, and not yet taken back by a wrong one.
 * @param {Checked[]} all @param {Checked[]} unsettled
 */
export function atHome(all, unsettled) {
  const settled = all.filter((each) => !unsettled.includes(each));
  const takenBack = settled.map(({ along }) => along);
  return settled.filter(({ card, verdict }) => verdict === "right" && !takenBack.includes(card));
}
