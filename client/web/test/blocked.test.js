// The SDK's Room on real sockets, behind a proxy that lets only HTTP through.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Room, getServer } from "../dinotable_web/sdk/dinotable.js";

async function behindProxy(t) {
  const proxy = { status: 200 };
  const server = createServer((_, response) => response.writeHead(proxy.status).end("{}"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = `http://127.0.0.1:${server.address().port}`;
  await getServer(site);
  const room = new Room(site, "KT7MQ4", { WebSocket, longestRetryMs: 5, giveUpMs: Infinity });
  t.after(() => {
    room.close();
    server.closeAllConnections();
    server.close();
  });
  return { proxy, server, room };
}

test("sockets that fail while HTTP works are blocked, and those of a site that is down are not", async (t) => {
  const { proxy, server, room } = await behindProxy(t);
  const blocked = t.mock.fn();
  room.on("blocked", blocked);
  proxy.status = 502;
  room.watch().catch(() => {});
  for (let request = 0; request < 20; request++) await once(server, "request");
  assert.equal(blocked.mock.callCount(), 0);

  proxy.status = 200;
  await new Promise((resolve) => room.on("blocked", resolve));
  assert.deepEqual([room.isBlocked, room.status], [true, "reconnecting"]);
});
