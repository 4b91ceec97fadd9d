import { getServer } from "../sdk/dinotable.js";
import { ROOT } from "./site.js";

const CONNECTION_LOST = 1006;

/**
 * What `GET /v1` says. It is filled in once, before the first drawing.
 * @type {{
 *   games: Record<string, import("../sdk/protocol.js").GameInfo>,
 *   default_settings: Partial<Settings>,
 *   public_url: string | null,
 *   network_url: string | null,
 *   memory_uptime_ms?: number | null,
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
  if (early?.socket.url !== url || early.socket.readyState > WebSocket.OPEN) {
    early?.socket.close();
    return new WebSocket(url);
  }
  // If it has yet to open, the Room's handlers replace the early ones, and nothing was missed.
  if (early.socket.readyState === WebSocket.OPEN) queueMicrotask(() => catchUp(early));
  return early.socket;
}

/**
 * Tells a Room, which has set its handlers by now, all that has happened on its socket. The Room
 * answers "open" with a hello. That has been sent already, so it is only compared.
 * @param {EarlySocket} early
 */
function catchUp({ socket, hello, heard }) {
  let ownHello;
  socket.send = (text) => (ownHello = text);
  socket.dispatchEvent(new Event("open"));
  Reflect.deleteProperty(socket, "send");
  if (ownHello === hello) {
    for (const data of heard) socket.dispatchEvent(new MessageEvent("message", { data }));
  } else {
    // The Room wants something else, such as its seat. It then starts again with a new socket.
    socket.dispatchEvent(new CloseEvent("close", { code: CONNECTION_LOST }));
  }
}
