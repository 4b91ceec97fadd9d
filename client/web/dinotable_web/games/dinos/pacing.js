// Following the swaps and flips is the whole of this game, so each gets its time on the screen.
/** @import { Pacing, Scene } from "../../app/pacer.js" */

export const SWAP_MS = 2200;
const FLIP_MS = 500;
const NEW_TURN_MS = 800;

/** @param {State | undefined} state */
const dinosOf = (state) => (state?.game?.kind === "dinos" ? state.game : null);

/** @param {Scene} scene */
function holdMs({ state, event }) {
  if (event?.type === "cards_traded") return SWAP_MS;
  if (event?.type === "card_flipped") return FLIP_MS;
  if (event?.type === "turn_started") return NEW_TURN_MS;
  const showsCards = event ? event.type === "turn_ended" : state.phase === "showing";
  return showsCards ? state.settings.show_ms : 0;
}

/**
 * Flipped cards are shown again after a pause, but a swap is not, so a pause waits for a swap.
 * @param {Scene} held
 */
const delaysPause = (held) => held.event?.type === "cards_traded";

/**
 * The state lists this turn's swaps. Those that happened while the socket was down are turned back
 * into events, so that the player still sees them.
 * @param {State} state @param {State | undefined} before @returns {Scene[]}
 */
function missedScenes(state, before) {
  const game = dinosOf(state);
  if (!game || state.phase === "over" || state.paused || !state.turn) return [];
  const seen = before?.turn === state.turn ? (dinosOf(before)?.trades ?? []) : [];
  const isSameTurn = seen.every((places, index) => String(places) === String(game.trades[index]));
  const covered = { ...state, game: { ...game, row: game.row.map(() => null), hit: null } };
  return game.trades.slice(isSameTurn ? seen.length : 0).map((places) => {
    const event = { type: "cards_traded", seq: 0, player: state.turn, places, state: covered };
    return { state: covered, event: /** @type {RoomEvent} */ (event) };
  });
}

/** @type {Pacing} */
export const pacing = { holdMs, delaysPause, missedScenes };
