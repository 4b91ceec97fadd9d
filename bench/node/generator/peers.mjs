// Each peer's wire protocol, as far as its grab room needs it.

import { pack } from "msgpackr";
import { SEATS } from "../peers/table.mjs";
import { faults, Line, post } from "./line.mjs";
import { PeerRoom } from "./room.mjs";

const COLYSEUS = { join: 10, message: 13, state: 14, patch: 15, request: 21, response: 22 };
const CODE_BITS = 0x1f;
const UINT16 = 0xcd;

export class ColyseusRoom extends PeerRoom {
  kind = "state";

  async open([port]) {
    let path = `/matchmake/create/${this.kind}`;
    for (let seat = 0; seat < SEATS; seat++) {
      const { processId, roomId, sessionId } = await post(port, path, {});
      path = `/matchmake/joinById/${roomId}`;
      await new Promise((seated) => {
        const address = `/${processId}/${roomId}?sessionId=${sessionId}`;
        this.lines[seat] = new Line(port, address, (bytes) => this.#receive(seat, bytes, seated));
      });
    }
  }

  sendDeal(id) {
    this.request(0, id, "deal", {});
  }

  sendGrab(seat, id, card) {
    this.request(seat, id, "grab", { step: this.step, card });
  }

  request(seat, id, type, message) {
    const number = id < 128 ? [id] : [UINT16, id & 0xff, id >> 8];
    const head = Buffer.from([COLYSEUS.request, ...number]);
    this.lines[seat].send(Buffer.concat([head, pack(type), pack(message)]));
  }

  #receive(seat, bytes, seated) {
    const code = bytes[0] & CODE_BITS;
    if (code === COLYSEUS.patch || code === COLYSEUS.message) this.hear(seat);
    else if (code === COLYSEUS.response) this.#readResponse(bytes);
    else if (code === COLYSEUS.join) {
      this.lines[seat].send(Buffer.from([COLYSEUS.join]));
      if (this.kind === "messages") seated();
    } else if (code === COLYSEUS.state) seated();
    else faults.push(`Colyseus sent ${bytes.toString("latin1")}`);
  }

  #readResponse(bytes) {
    const width = bytes[1] < 128 ? 0 : bytes[1] === UINT16 ? 2 : 1;
    if (bytes[2 + width] !== 0) faults.push(`refused: ${bytes.toString("latin1", 3 + width)}`);
    else this.answer(width ? bytes.readUIntLE(2, width) : bytes[1]);
  }
}

export class ColyseusMessageRoom extends ColyseusRoom {
  kind = "messages";
}

/** Opens a Socket.IO connection over WebSocket alone. `namespace` is empty or "/name,". */
function openSocketIo(port, namespace, receive) {
  return new Promise((connected) => {
    const line = new Line(port, "/socket.io/?EIO=4&transport=websocket", (bytes) => {
      const packet = bytes.toString("latin1");
      if (packet === "2") line.send("3");
      else if (packet[0] === "0") line.send(`40${namespace}`);
      else if (packet.startsWith("40")) connected(line);
      else receive(packet);
    });
  });
}

let roomsNamed = 0;

export class SocketIoRoom extends PeerRoom {
  async open([port]) {
    const name = `room-${roomsNamed++}`;
    for (let seat = 0; seat < SEATS; seat++) {
      const { promise, resolve } = Promise.withResolvers();
      this.lines[seat] = await openSocketIo(port, "", (text) => this.#receive(seat, text, resolve));
      this.lines[seat].send(`420["join","${name}"]`);
      await promise;
    }
  }

  sendDeal(id) {
    this.lines[0].send(`42${id}["deal"]`);
  }

  sendGrab(seat, id, card) {
    this.lines[seat].send(`42${id}["grab",{"step":${this.step},"card":"${card}"}]`);
  }

  #receive(seat, packet, seated) {
    if (packet.startsWith("42")) this.hear(seat);
    else if (packet.endsWith('["ok"]')) this.answer(parseInt(packet.slice(2)));
    else if (packet.endsWith('["seated"]')) seated();
    else faults.push(`refused: ${packet}`);
  }
}

export class BoardgameRoom extends PeerRoom {
  #match;
  #credentials = [];
  #stateIds = new Array(SEATS).fill(0);

  /** The new state that everybody gets is the only answer. */
  get answers() {
    return false;
  }

  async open([port]) {
    this.#match = (await post(port, "/games/grab/create", { numPlayers: SEATS })).matchID;
    for (let seat = 0; seat < SEATS; seat++) {
      const player = { playerID: `${seat}`, playerName: `Player ${seat}` };
      const { playerCredentials } = await post(port, `/games/grab/${this.#match}/join`, player);
      this.#credentials[seat] = playerCredentials;
      const { promise, resolve } = Promise.withResolvers();
      const receive = (packet) => this.#receive(seat, packet, resolve);
      this.lines[seat] = await openSocketIo(port, "/grab,", receive);
      this.#emit(seat, "sync", this.#match, `${seat}`, playerCredentials, SEATS);
      await promise;
    }
  }

  sendDeal() {
    this.#move(0, "deal", []);
  }

  sendGrab(seat, _id, card) {
    this.#move(seat, "grab", [this.step, card]);
  }

  #move(seat, type, args) {
    const payload = { type, args, playerID: `${seat}`, credentials: this.#credentials[seat] };
    const action = { type: "MAKE_MOVE", payload };
    this.#emit(seat, "update", action, this.#stateIds[seat], this.#match, `${seat}`);
  }

  #emit(seat, ...event) {
    this.lines[seat].send(`42/grab,${JSON.stringify(event)}`);
  }

  #receive(seat, packet, seated) {
    if (packet.startsWith('42/grab,["sync"')) seated();
    if (!packet.startsWith('42/grab,["update"')) return;
    // A refused move is sent to everybody too, with the same state id.
    if (packet.includes(`"_stateID":${++this.#stateIds[seat]}`)) this.hear(seat);
    else faults.push("boardgame.io refused a move");
  }
}

export class RelayRoom extends PeerRoom {
  get answers() {
    return false;
  }

  async open([port]) {
    const path = `/room-${roomsNamed++}`;
    for (let seat = 0; seat < SEATS; seat++) {
      this.lines[seat] = new Line(port, path, () => this.hear(seat));
      await this.lines[seat].open;
    }
  }

  sendDeal() {
    this.lines[0].send('{"type":"deal"}');
  }

  sendGrab(seat, id, card) {
    this.lines[seat].send(`{"type":"grab","id":${id},"step":${this.step},"card":"${card}"}`);
  }
}
