// The SDK's Room on real sockets, against a server whose every message the test writes.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";
import { WebSocket, WebSocketServer } from "ws";
import { Room } from "../dinotable_web/sdk/dinotable.js";

const STATE = { step: "s1", timeout_ms: null, settings: {}, players: [], game: null };

async function stage(t, timing = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  server.on("connection", (socket) => (socket.inbox = on(socket, "message")));
  const connections = on(server, "connection");
  const site = `http://127.0.0.1:${server.address().port}/games/dino`;
  const room = new Room(site, "KT7MQ4", { WebSocket, firstRetryMs: 1, ...timing });
  t.after(() => {
    room.close();
    server.clients.forEach((socket) => socket.terminate());
    server.close();
  });
  async function accept() {
    const [socket, request] = (await connections.next()).value;
    const read = async () => JSON.parse((await socket.inbox.next()).value[0]);
    const write = (message) => socket.send(JSON.stringify(message));
    const hello = await read();
    const welcome = (seq = 1) =>
      write({
        type: "welcome",
        id: hello.id ?? null,
        seq,
        player: "p1",
        token: "t1",
        state: STATE,
      });
    return { socket, path: request.url, hello, read, write, welcome };
  }
  return { room, accept, server };
}

async function seated(t, timing) {
  const { room, accept } = await stage(t, timing);
  const joining = room.join("Ada");
  const peer = await accept();
  peer.welcome();
  await joining;
  return { room, accept, peer };
}

const statusOf = (room, wanted) =>
  new Promise((resolve) => room.on("status", (status) => status === wanted && resolve()));

test("it connects under the site's sub-path, and answers pings", async (t) => {
  const { peer } = await seated(t);
  assert.equal(peer.path, "/games/dino/v1/rooms/KT7MQ4/socket");
  peer.write({ type: "ping", nonce: "n" });
  assert.deepEqual(await peer.read(), { type: "pong", nonce: "n" });
});

test("a pong waits for beforePong, even if that fails", async (t) => {
  let fail;
  const beforePong = () => new Promise((_, reject) => (fail = reject));
  const { room, peer } = await seated(t, { beforePong });
  peer.write({ type: "ping", nonce: "n" });
  peer.write({ type: "reacted", seq: 2 });
  await room.events().next();
  room.rematch(false).catch(() => {});
  assert.deepEqual(await peer.read(), { type: "rematch", wanted: false, id: 2 });
  fail(new Error("no frame"));
  assert.deepEqual(await peer.read(), { type: "pong", nonce: "n" });
});

test("a move carries the step, and its refusal says who was first", async (t) => {
  const { room, peer } = await seated(t);
  const grabbing = room.grab("smilodon");
  const { id, ...move } = await peer.read();
  assert.deepEqual(move, { type: "grab", step: "s1", card: "smilodon" });
  peer.write({ type: "error", id, code: "card_taken", message: "", by: "p2", behind_ms: 12 });
  await assert.rejects(grabbing, { name: "Refusal", code: "card_taken", by: "p2", behind_ms: 12 });
});

test("a join whose welcome was lost is sent again with the same key", async (t) => {
  const { room, accept } = await stage(t);
  const joining = room.join("Ada");
  const first = await accept();
  first.socket.terminate();
  const second = await accept();
  assert.deepEqual(second.hello, first.hello);
  assert.ok(first.hello.key.length >= 16);
  second.welcome();
  await joining;
});

test("after a refused name the same Room can try another", async (t) => {
  const { room, accept } = await stage(t);
  const refused = room.join("Ada");
  const first = await accept();
  first.write({ type: "error", id: first.hello.id, code: "name_taken", message: "" });
  await assert.rejects(refused, { code: "name_taken" });
  const joining = room.join("Bo");
  (await accept()).welcome();
  await joining;
  assert.equal(room.player, "p1");
});

test("a lost socket resumes, repeats its moves and gives up its other commands", async (t) => {
  const { room, accept, peer } = await seated(t);
  const grabbing = room.grab("smilodon");
  const adding = assert.rejects(room.addBot(), { code: "connection_lost" });
  const grab = await peer.read();
  peer.socket.close(1012);
  const next = await accept();
  assert.deepEqual(next.hello, { type: "resume", token: "t1" });
  next.welcome(0);
  assert.deepEqual(await next.read(), grab);
  next.write({ type: "error", id: grab.id, code: "card_taken", message: "", by: "p1" });
  await Promise.all([grabbing, adding]);
  assert.equal(room.seq, 0, "a welcome replaces all, even with a lower seq");
});

for (const code of [1000, 1009, 4001, 4002, 4003, 4004, 4008, 4099]) {
  test(`close ${code} is final, and ends the loop over events`, async (t) => {
    const { room, peer } = await seated(t);
    const events = room.events();
    peer.write({ type: "from_the_future", seq: 2 });
    peer.socket.close(code);
    const seen = [];
    for await (const event of events) seen.push(event.type);
    assert.deepEqual([seen, room.closeCode], [["from_the_future"], code]);
    await assert.rejects(room.done(), { name: "Refusal" });
  });
}

const TROUBLES = {
  "close 4100": ({ peer }) => peer.socket.close(4100),
  "close 4102": ({ peer }) => peer.socket.close(4102),
  "a gap in the events": ({ peer }) => peer.write({ type: "reacted", seq: 3 }),
  "no answer after waking": ({ room }) => room.wake(),
};
for (const [trouble, cause] of Object.entries(TROUBLES)) {
  test(`it resumes after ${trouble}`, async (t) => {
    const scene = await seated(t, { probeMs: 10, silenceMs: 600_000 });
    cause(scene);
    const next = await scene.accept();
    assert.equal(scene.room.status, "reconnecting");
    next.welcome(7);
    await statusOf(scene.room, "open");
    assert.equal(scene.room.seq, 7);
  });
}

test("it resumes after silence", async (t) => {
  const { accept } = await seated(t, { silenceMs: 20 });
  assert.equal((await accept()).hello.type, "resume");
});

test("a resume that meets a store in trouble tries again", async (t) => {
  const { accept, peer } = await seated(t);
  peer.socket.terminate();
  (await accept()).write({ type: "error", id: null, code: "store_unavailable", message: "" });
  assert.equal((await accept()).hello.type, "resume");
});

test("a server that never answers is given up on", async (t) => {
  const { room, server } = await stage(t, { giveUpMs: 20 });
  server.on("connection", (socket) => socket.terminate());
  await assert.rejects(room.watch(), { code: "connection_lost" });
});
