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
