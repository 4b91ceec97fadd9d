// Everything that is stored on the device. Where the browser's storage is forbidden or full, values
// are kept in memory instead, and last until a reload.
import { change } from "./store.js";

/** @import { Since } from "../sdk/dinotable.js" */
/**
 * @typedef {object} KeptSeat
 * @property {string} player
 * @property {string} token
 * @property {number} at
 * @property {string} [party] The same for seats that were played in one tab.
 */

const ROOM_LIFE_MS = 14 * 24 * 60 * 60 * 1000;
const BOOKMARKS_KEPT = 8;

/** @param {"localStorage" | "sessionStorage"} storage */
function jsonStorage(storage) {
  const unstored = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      if (unstored.has(key)) return unstored.get(key);
      try {
        return JSON.parse(window[storage].getItem(`dinotable:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** Views read the storage, so writing to it draws the page. @param {string} key @param {unknown} value */
    set(key, value) {
      change(() => {
        try {
          window[storage].setItem(`dinotable:${key}`, JSON.stringify(value));
        } catch {
          unstored.set(key, value);
        }
      });
    },
  };
}

/** Shared by the browser's tabs: `name`, `language`, `muted`, `seats` and `bookmarks`. */
export const device = jsonStorage("localStorage");
/** This tab's seat tokens, by room code. A reload resumes those seats, while a new tab asks first. */
export const tab = jsonStorage("sessionStorage");

/** The name that was last used on this device. @returns {string} */
export const usualName = () => device.get("name") ?? "";

/** @returns {(KeptSeat & {code: string})[]} */
function allSeats() {
  return (device.get("seats") ?? []).filter(
    (/** @type {KeptSeat} */ seat) => Date.now() - seat.at < ROOM_LIFE_MS,
  );
}

/** The seats that this browser has had in a room. @param {string} code */
export const keptSeats = (code) => allSeats().filter((seat) => seat.code === code);

/** The code of the room in which this browser last had a seat. */
export const lastRoom = () => allSeats().pop()?.code;

/** @param {string} code @param {string} player @param {string} token @param {string} party */
export function keepSeat(code, player, token, party) {
  const others = allSeats().filter((seat) => seat.code !== code || seat.player !== player);
  device.set("seats", [...others, { code, player, token, party, at: Date.now() }]);
}

/** @returns {{code: string, players: string[], bookmark: Since}[]} */
const allBookmarks = () => device.get("bookmarks") ?? [];

/**
 * Stores the last scene that was seen: for a reload of this tab, and for a new tab that takes over
 * its players' seats.
 * @param {string} code @param {string[]} players @param {Since} bookmark
 */
export function keepBookmark(code, players, bookmark) {
  tab.set(`${code}:bookmark`, bookmark);
  if (!players.length) return;
  const others = allBookmarks().filter(
    (kept) => kept.code !== code || !kept.players.some((player) => players.includes(player)),
  );
  device.set("bookmarks", [...others, { code, players, bookmark }].slice(-BOOKMARKS_KEPT));
}

/** The last scene that this tab showed. @param {string} code @returns {Since | undefined} */
export const tabBookmark = (code) => tab.get(`${code}:bookmark`) ?? undefined;

/** The last scene that any tab showed to a seat. @param {string} code @param {string} token */
export function seatBookmark(code, token) {
  const player = keptSeats(code).find((seat) => seat.token === token)?.player ?? "";
  const kept = allBookmarks().find((each) => each.code === code && each.players.includes(player));
  return kept?.bookmark;
}

/** The tokens of a seat and of those that shared its tab. @param {string} code @param {string} token */
export function partyOf(code, token) {
  const seats = keptSeats(code);
  const own = seats.find((seat) => seat.token === token);
  return own ? seats.filter((seat) => seat.party === own.party).map((seat) => seat.token) : [token];
}

/** @param {string} token */
export function forgetSeat(token) {
  const others = allSeats().filter((seat) => seat.token !== token);
  device.set("seats", others);
}
