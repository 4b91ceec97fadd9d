// A WebSocket client cut down to what the generator needs. All sockets read into one buffer, with
// no streams between: on `ws` the generator would be as slow as the servers that it measures.

import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const TEXT = 1;
const BINARY = 2;
const CLOSE = 8;
const PING = 9;
const PONG = 10;
const FINAL = 0x80;
const MASK = [0x37, 0xfa, 0x21, 0x3d];
const FULL_NODE_WAIT_MS = 250;
const FULL_NODE_TRIES = 80;
const readBuffer = Buffer.allocUnsafe(1 << 16);

/** Bytes of all sockets, with WebSocket framing and without TCP's. */
export const traffic = { sent: 0, received: 0 };

/** Everything that went wrong since it was last emptied. */
export const faults = [];

export class Line {
  #socket;
  #unread = null;
  #opened;
  #leaving = false;

  /** `receive` must be done with its buffer when it returns. */
  constructor(port, path, receive) {
    this.receive = receive;
    this.open = new Promise((resolve) => (this.#opened = resolve));
    this.#socket = connect({
      host: "127.0.0.1",
      port,
      noDelay: true,
      onread: { buffer: readBuffer, callback: (size) => this.#read(size) },
    });
    this.#socket.on("error", (error) => faults.push(`socket: ${error.message}`));
    this.#socket.on("close", () => this.#leaving || faults.push("the server closed a socket"));
    this.closed = new Promise((resolve) => this.#socket.on("close", resolve));
    this.#socket.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nUpgrade: websocket\r\n` +
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
        "Sec-WebSocket-Key: ZGlub3RhYmxlLWJlbmNoIQ==\r\n\r\n",
    );
  }

  send(message) {
    if (typeof message === "string") this.#write(TEXT, Buffer.from(message));
    else this.#write(BINARY, message);
  }

  /** From now on a close is no fault. */
  expectClose() {
    this.#leaving = true;
  }

  /** Hangs up without a closing handshake. */
  cut() {
    this.#leaving = true;
    this.#socket.destroy();
  }

  #write(opcode, payload) {
    const long = payload.length > 125;
    const start = long ? 8 : 6;
    const frame = Buffer.allocUnsafe(start + payload.length);
    frame[0] = FINAL | opcode;
    frame[1] = 0x80 | (long ? 126 : payload.length);
    if (long) frame.writeUInt16BE(payload.length, 2);
    frame.set(MASK, start - 4);
    for (let i = 0; i < payload.length; i++) frame[start + i] = payload[i] ^ MASK[i & 3];
    traffic.sent += frame.length;
    this.#socket.write(frame);
  }

  #read(size) {
    traffic.received += size;
    let bytes = readBuffer.subarray(0, size);
    if (this.#unread) bytes = Buffer.concat([this.#unread, bytes]);
    let at = this.#opened ? this.#readUpgrade(bytes) : 0;
    if (!this.#opened) at = this.#readFrames(bytes, at);
    this.#unread = at < bytes.length ? Buffer.from(bytes.subarray(at)) : null;
  }

  #readUpgrade(bytes) {
    const end = bytes.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const status = bytes.toString("latin1", 0, bytes.indexOf("\r\n"));
    if (!status.includes(" 101")) faults.push(`no upgrade: ${status}`);
    this.#opened();
    this.#opened = null;
    return end + 4;
  }

  #readFrames(bytes, at) {
    while (at + 2 <= bytes.length) {
      let size = bytes[at + 1];
      const start = at + (size < 126 ? 2 : size === 126 ? 4 : 10);
      if (start > bytes.length) break;
      if (size === 126) size = bytes.readUInt16BE(at + 2);
      else if (size === 127) size = bytes.readUInt32BE(at + 6);
      if (start + size > bytes.length) break;
      this.#readFrame(bytes[at], bytes.subarray(start, start + size));
      at = start + size;
    }
    return at;
  }

  #readFrame(head, payload) {
    const opcode = head ^ FINAL;
    if (opcode === TEXT || opcode === BINARY) this.receive(payload);
    else if (opcode === PING) this.#write(PONG, payload);
    else if (opcode === CLOSE) this.#readClose(payload);
    else if (opcode !== PONG) faults.push(`a fragment or an unknown frame: ${head}`);
  }

  #readClose(payload) {
    const code = payload.length >= 2 ? payload.readUInt16BE(0) : "no code";
    if (!this.#leaving) faults.push(`the server closed a socket with ${code}`);
    this.#leaving = true;
    this.#write(CLOSE, payload.subarray(0, 2));
    this.#socket.end();
  }
}

export async function post(port, path, body) {
  const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`POST ${path}: ${answer.status} ${await answer.text()}`);
  return answer.json();
}

/** Makes a room on our server. A node that lags refuses new rooms for a while, so this waits. */
export async function createRoom(port, settings) {
  for (let tries = 1; ; tries++) {
    try {
      return await post(port, "/v1/rooms", settings);
    } catch (error) {
      if (!error.message.includes("node_full") || tries === FULL_NODE_TRIES) throw error;
      await sleep(FULL_NODE_WAIT_MS);
    }
  }
}
