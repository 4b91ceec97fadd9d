// Everything that is stored on the device. Where the browser's storage is forbidden or full, values
// are kept in memory instead, and last until a reload.
import { change } from "./store.js";

/** @typedef {{player: string, token: string, at: number}} KeptSeat */

const ROOM_LIFE_MS = 14 * 24 * 60 * 60 * 1000;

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

/** Shared by the browser's tabs: `name`, `language`, `muted` and `seats`. */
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

/** @param {string} code @param {string} player @param {string} token */
export function keepSeat(code, player, token) {
  const others = allSeats().filter((seat) => seat.code !== code || seat.player !== player);
  device.set("seats", [...others, { code, player, token, at: Date.now() }]);
}

/** @param {string} token */
export function forgetSeat(token) {
  const others = allSeats().filter((seat) => seat.token !== token);
  device.set("seats", others);
}
