// The list of games, in the order of their tiles. No other shared file of the page names a game.
import { dinos } from "./dinos/index.js";
import { manimals } from "./manimals/index.js";

/** @type {Game[]} */
export const GAMES = [manimals, dinos];
