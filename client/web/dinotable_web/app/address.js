// The address bar is state too: it says which room is open, and whether as a big screen.
import { changeAddress } from "./history.js";
import { codeInAddress } from "./room-code.js";
import { ROOT } from "./site.js";
import { change } from "./store.js";

const BIG_SCREEN = "#screen";

/** The code of the room in the address, or null on the home page. */
export function roomCode() {
  const rooms = `${ROOT}r/`;
  return location.href.startsWith(rooms) ? codeInAddress(location.href.slice(rooms.length)) : null;
}

/**
 * Moves within the site without loading a page, because a new page may play no sound until it has
 * been tapped.
 * @param {string} path Relative to the site's root.
 */
export function go(path) {
  changeAddress(() => {
    history.pushState(null, "", ROOT + path);
    dispatchEvent(new PopStateEvent("popstate"));
  });
}

/** Whether this tab only shows the room to others, as a television does. */
export const isBigScreen = () => location.hash === BIG_SCREEN;

/** @param {boolean} big */
export function setBigScreen(big) {
  const address = location.pathname + (big ? BIG_SCREEN : "");
  changeAddress(() => change(() => history.replaceState(null, "", address)));
}
