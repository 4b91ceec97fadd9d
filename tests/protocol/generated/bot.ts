// Plays one game on generated types: node bot.js SOCKET NAME. It prints the winners.
// It compiles only if the unions narrow. Each @ts-expect-error fails if they have become `any`.
import type { Command, ServerMessage, State, UnknownEvent } from "./dinotable.js";

declare const process: { argv: string[] };

const [url, name] = process.argv.slice(2);
const socket = new WebSocket(url);
const send = (command: Command) => socket.send(JSON.stringify(command));
let me: string | null = null;
let lastChance = "";

function moves({ phase, step, turn, game, host, players }: State): Command[] {
  if (phase === "lobby") return host === me && players.length === 2 ? [{ type: "start" }] : [];
  if (phase === "results") return [{ type: "next", step }];
  if (turn !== null && turn !== me) return [];
  if (game?.kind === "manimals") {
    const card = game.table.find((id) => id && id !== game.turned)!;
    if (phase === "choosing") return [{ type: "turn_card", step, card }];
    if (phase !== "searching") return [];
    return [
      { type: "grab", step, card },
      { type: "done", step },
    ];
  }
  if (game?.kind === "dinos" && (phase === "trading" || phase === "flipping")) {
    // @ts-expect-error: only Manimals has a table
    game.table;
    if (game.search.kind === "trade") return [{ type: "trade", step, places: [0, 1] }];
    const first = Math.floor(Math.random() * game.row.length);
    return game.search.dinos.map((_, n) => ({
      type: "flip",
      step,
      place: (first + n) % game.row.length,
    }));
  }
  return [];
}

function take(state: State) {
  const chance = `${state.step} ${state.players.length}`;
  if (chance !== lastChance) moves(state).forEach(send);
  lastChance = chance;
}

socket.onopen = () => send({ type: "join", name });
socket.onmessage = ({ data }) => {
  const message: ServerMessage = JSON.parse(data);
  switch (message.type) {
    case "ping":
      return send({ type: "pong", nonce: message.nonce });
    case "error":
      if (message.code === "bad_message") throw new Error(message.message);
      return;
    case "welcome":
      me = message.player;
      return take(message.state);
    case "card_taken":
      // @ts-expect-error: this event carries no state
      return message.state;
    case "game_over":
      console.log(message.winners.join());
      return socket.close();
    default: {
      const { state } = message as UnknownEvent;
      if (state) take(state);
    }
  }
};

// @ts-expect-error: a move needs its step
export const incomplete: Command = { type: "done" };
export const laterPhase: State["phase"] = "bidding";
