import { getServer } from "../sdk/dinotable.js";
import { ROOT } from "./site.js";

/**
 * What `GET /v1` says. It is filled in once, before the first drawing.
 * @type {{
 *   games: Record<string, import("../sdk/protocol.js").GameInfo>,
 *   default_settings: Partial<Settings>,
 *   public_url: string | null,
 *   network_url: string | null,
 * }}
 */
export const server = { games: {}, default_settings: {}, public_url: null, network_url: null };

export async function loadServer() {
  Object.assign(server, await getServer(ROOT));
}

/**
 * Stands in for the WebSocket class in a `Room`, and gives it the socket that early-socket.js has
 * opened, if that still serves. It is called with `new`, so it cannot be an arrow function.
 * @param {string} url
 */
export function openSocket(url) {
  const early = window.earlySocket;
  delete window.earlySocket;
  if (early?.url !== url || early.readyState > WebSocket.OPEN) {
    early?.close();
    return new WebSocket(url);
  }
  // The Room sets its handlers next, and has missed the real event.
  if (early.readyState === WebSocket.OPEN) {
    queueMicrotask(() => early.dispatchEvent(new Event("open")));
  }
  return early;
}
