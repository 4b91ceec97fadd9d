// Each server's side of the whole games in `people.mjs`, in which every move is a person's.

import { CARDS, ROUNDS, SEATS } from "../peers/table.mjs";
import { freeCards, join } from "./dinotable.mjs";
import { createRoom, faults } from "./line.mjs";
import { ColyseusRoom } from "./peers.mjs";
import { Room, shuffled } from "./room.mjs";

/** A room of Manimals with every setting at its default. */
export class DinotableGame extends Room {
  code;
  #players = [];
  #seqs = [];
  #state; // The newest that any seat has had.
  #stateSeq = 0;
  #awaited = null;

  async open([port]) {
    this.code = (await createRoom(port, {})).code;
    for (let seat = 0; seat < SEATS; seat++) {
      const receive = (message) => this.#receive(seat, message);
      this.lines[seat] = await join(port, this.code, `P${seat}`, receive);
    }
  }

  start() {
    return this.#move(0, { type: "start" }, "round_started");
  }

  async turnCard() {
    const { turn, step, game } = this.#state;
    const move = { type: "turn_card", step, card: freeCards(game)[0] };
    await this.#move(this.#players.indexOf(turn), move, "trait_revealed");
    this.cards = shuffled(freeCards(this.#state.game));
  }

  sendGrab(seat, id, card) {
    this.lines[seat].send(JSON.stringify({ type: "grab", id, step: this.#state.step, card }));
  }

  say(seat, type) {
    const { step, game } = this.#state;
    const afterResults = game.round === game.rounds ? "game_over" : "round_started";
    const [own, last] =
      type === "done" ? ["player_done", "round_scored"] : ["player_ready", afterResults];
    return this.#move(seat, { type, step }, seat === SEATS - 1 ? last : own);
  }

  #move(seat, move, event) {
    this.lines[seat].send(JSON.stringify(move));
    return new Promise((resolve) => (this.#awaited = { event, resolve }));
  }

  #receive(seat, message) {
    const { type, seq, state } = message;
    if (type === "ok") return this.answer(message.id);
    if (type === "welcome") this.#players[seat] = message.player;
    else if (seq !== this.#seqs[seat] + 1) faults.push(`event ${seq} after ${this.#seqs[seat]}`);
    this.#seqs[seat] = seq;
    if (type === "card_taken") this.hear(seat);
    if (!state || seq <= this.#stateSeq) return;
    this.#state = state;
    this.#stateSeq = seq;
    if (type === this.#awaited?.event) this.#awaited.resolve();
  }
}

/** The game room of `peers/colyseus-redis.mjs`, which sends one patch for each move. */
export class ColyseusGame extends ColyseusRoom {
  kind = "game";
  #round = 0;

  start() {
    return this.#move(0, "start", {});
  }

  async turnCard() {
    const [card, ...others] = shuffled(CARDS);
    this.step += 1;
    this.cards = others;
    const turned = this.#move((this.#round++ % ROUNDS) % SEATS, "turn_card", { card });
    const revealed = new Promise((heard) => this.answer(this.begin(heard)));
    await Promise.all([turned, revealed]);
  }

  say(seat, type) {
    return this.#move(seat, type, {});
  }

  #move(seat, type, move) {
    return new Promise((complete) => {
      this.request(seat, this.begin(complete), type, { step: this.step, ...move });
    });
  }
}
