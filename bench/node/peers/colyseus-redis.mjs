// The peer that does our work: Colyseus, storing each move in Redis before anybody hears of it.
//
// A Colyseus room lives in one process, so its log needs no conditional append and no publishing.
// Moves are not queued behind each other either. A move reserves what it takes, and all the moves
// of one turn of the event loop, from all rooms, go to Redis in one write.

import { randomInt } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { CARDS, COUNTDOWN_MS, ROUNDS, SEATS } from "./table.mjs";

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;
const TRAITS = ["has-stripes", "has-spots", "can-swim", "can-fly", "lays-eggs"];
const FREE = "";

const redis = new Redis(process.env.REDIS_URL, { enableAutoPipelining: true });
redis.defineCommand("appendMove", {
  numberOfKeys: 1,
  lua: `redis.call('XADD', KEYS[1], '*', 'body', ARGV[1])
        return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,
});

const Table = schema(
  {
    step: t.number(),
    phase: t.string(),
    round: t.number(),
    turned: t.string(),
    trait: t.string(),
    owners: t.map("string"),
    scores: t.map("number"),
    ready: t.map("boolean"),
  },
  "Table",
);

class StoredRoom extends Room {
  maxClients = SEATS;
  patchRate = 60_000; // Each change is sent at once, as in colyseus.mjs.
  state = new Table({ step: 0, phase: "lobby", round: 0 });
  // The cards and players of the moves that are on their way to Redis.
  reserved = new Set();

  onCreate() {
    this.onMessage("grab", ({ sessionId: player }, grab, request) => {
      if (!this.isOpen("searching", grab, player)) return request.reject("stale_step");
      const { card } = grab;
      if (!this.isFree(card)) return request.reject("card_taken");
      return this.commit(card, { type: "grab", player, card }, () => {
        this.state.owners.set(card, player);
      });
    });
  }

  /** Stores a move, and only then applies it and tells everybody. */
  async commit(reservation, move, apply) {
    this.reserved.add(reservation);
    try {
      await redis.appendMove(`room:${this.roomId}`, JSON.stringify(move), KEEP_MS);
    } finally {
      this.reserved.delete(reservation);
    }
    apply();
    this.broadcastPatch();
  }

  /** Whether a move is meant for this phase, and its player has not yet finished the phase. */
  isOpen(phase, move, player) {
    const { state } = this;
    if (state.phase !== phase || move?.step !== state.step) return false;
    return !state.ready.has(player) && !this.reserved.has(player);
  }

  isFree(card) {
    return this.state.owners.get(card) === FREE && !this.reserved.has(card);
  }

  deal(phase) {
    this.state.step += 1;
    this.state.phase = phase;
    for (const card of CARDS) this.state.owners.set(card, FREE);
  }
}

/** The room of colyseus.mjs, stored: one search follows another. */
class GrabRoom extends StoredRoom {
  onCreate() {
    super.onCreate();
    this.onMessage("deal", () =>
      this.commit("table", { type: "deal" }, () => this.deal("searching")),
    );
  }
}

/** The moves and phases of a game of Manimals. Every card that is taken scores a point. */
class GameRoom extends StoredRoom {
  onCreate() {
    super.onCreate();
    this.onMessage("start", (_client, _start, request) => {
      if (this.state.round > 0 || this.reserved.has("table")) return request.reject("wrong_phase");
      return this.commit("table", { type: "start" }, () => {
        for (const { sessionId } of this.clients) this.state.scores.set(sessionId, 0);
        this.#nextRound();
      });
    });
    this.onMessage("turn_card", ({ sessionId: player }, turn, request) => {
      if (!this.isOpen("choosing", turn, player)) return request.reject("stale_step");
      if (player !== this.#chooser()) return request.reject("not_your_turn");
      const { card } = turn;
      if (!this.isFree(card)) return request.reject("bad_move");
      return this.commit(player, { type: "turn_card", card }, () => {
        this.state.assign({ phase: "countdown", turned: card });
        // The room's own clock runs only on its tick, which is slowed.
        setTimeout(() => this.#reveal(), COUNTDOWN_MS);
      });
    });
    this.#whenAllSend("done", "searching", () => this.#score());
    this.#whenAllSend("next", "results", () => this.#nextRound());
  }

  #whenAllSend(type, phase, goOn) {
    this.onMessage(type, ({ sessionId: player }, move, request) => {
      if (!this.isOpen(phase, move, player)) return request.reject("stale_step");
      return this.commit(player, { type, player }, () => {
        this.state.ready.set(player, true);
        if (this.state.ready.size < SEATS) return;
        this.state.ready.clear();
        goOn();
      });
    });
  }

  #chooser() {
    return this.clients[(this.state.round - 1) % SEATS].sessionId;
  }

  #reveal() {
    const trait = TRAITS[randomInt(TRAITS.length)];
    return this.commit("table", { type: "reveal", trait }, () => {
      this.state.assign({ phase: "searching", trait });
    });
  }

  #score() {
    const { owners, scores } = this.state;
    for (const owner of owners.values()) {
      if (owner !== FREE) scores.set(owner, scores.get(owner) + 1);
    }
    this.state.phase = "results";
  }

  #nextRound() {
    if (this.state.round === ROUNDS) {
      this.state.assign({ phase: "over", round: 0 });
    } else {
      this.state.round += 1;
      this.deal("choosing");
    }
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("state", GrabRoom);
server.define("game", GameRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1");
