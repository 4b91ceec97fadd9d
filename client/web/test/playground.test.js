// The playground's forms and its socket. tests/browser/test_playground.py plays through its page.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { WebSocket, WebSocketServer } from "ws";
import { Connection, MAX_ENTRIES, MAX_PINGS } from "../dinotable_web/playground/connection.js";
import { commandsOf, readForm, roomFieldsOf } from "../dinotable_web/playground/schema.js";

const read = (path) =>
  JSON.parse(readFileSync(new URL(`../../../protocol/${path}`, import.meta.url), "utf8"));
const schema = read("schema/client.json");
const forms = Object.fromEntries(commandsOf(schema).map(({ type, fields }) => [type, fields]));

/** What somebody would type to give these values, by each field's path. */
const typed = (values, prefix = "") =>
  Object.entries(values).flatMap(([name, value]) =>
    value.constructor === Object ? typed(value, `${name}.`) : [[prefix + name, String(value)]],
  );

test("each command's example in the schema can be typed into its form", () => {
  const examples = Object.values(schema.$defs).flatMap((each) => each.examples ?? []);
  assert.equal(new Set(examples.map(({ type }) => type)).size, schema.oneOf.length);
  for (const { type, ...values } of examples)
    assert.deepEqual(readForm(forms[type], Object.fromEntries(typed(values))), values);
});

test("a list is read however it is typed", () => {
  for (const places of ["0,3", " 0 3 ", "[0, 3]", "０，３", "0; 3.0"])
    assert.deepEqual(readForm(forms.trade, { step: "s", places }).places, [0, 3]);
});

test("what is typed wins over what is filled in, and an empty optional field is left out", () => {
  const defaults = { step: "now", id: "7" };
  assert.deepEqual(readForm(forms.done, { step: " " }, defaults), { step: "now", id: 7 });
  assert.deepEqual(readForm(forms.done, { step: "1", id: "a" }, defaults), { step: "1", id: "a" });
  assert.deepEqual(readForm(forms.watch, { "since.seq": "" }), {});
  assert.deepEqual(readForm(forms.configure, {}), { settings: {} });
  assert.deepEqual(readForm(forms.rematch, { wanted: "false" }), { wanted: false });
});

test("a form that cannot be read names its field", () => {
  assert.throws(() => readForm(forms.flip, { step: "s" }), /place needs a value/);
  assert.throws(() => readForm(forms.watch, { "since.seq": "1" }), /since\.step needs a value/);
  for (const place of ["two", "1.5", "0x1", "9007199254740993"])
    assert.throws(() => readForm(forms.flip, { step: "s", place }), /place: .* valid integer/);
});

test("a new room's form has the settings that the call takes", () => {
  const fields = roomFieldsOf(read("schema/openapi.json"));
  const values = readForm(fields, { game: "dinos", table_size: "12" });
  assert.deepEqual(values, { game: "dinos", table_size: 12 });
});

/** A Connection, and the server's end of its socket. */
async function connected(t) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const changes = new EventEmitter();
  const url = `ws://127.0.0.1:${server.address().port}`;
  const connection = new Connection(url, () => changes.emit("change"), WebSocket);
  t.after(() => {
    connection.cut();
    server.close();
  });
  connection.open();
  const [socket] = await once(server, "connection");
  const write = (message) => socket.send(JSON.stringify(message));
  const until = async (condition) => {
    while (!condition()) await once(changes, "change");
  };
  return { connection, server, socket, write, until };
}

test("the state is that of a recorded game after each event, whatever answers come", async (t) => {
  const { connection, write, until } = await connected(t);
  const { welcome, events } = read("games/manimals-basic.json");
  write(welcome);
  for (const { event, state } of events) {
    write({ type: "ok", id: 1, seq: event.seq });
    write(event);
    await until(() => connection.log.at(-1)?.text === JSON.stringify(event));
    assert.deepEqual([connection.seq, connection.state], [event.seq, state]);
  }
});

test("the log is bounded, and pings are answered but push no message out of it", async (t) => {
  const { connection, socket, write, until } = await connected(t);
  for (let id = 1; id <= MAX_ENTRIES + 5; id++) write({ type: "ok", id, seq: 0 });
  write({ type: "ping", nonce: "first" });
  const [pong] = await once(socket, "message");
  assert.deepEqual(JSON.parse(pong), { type: "pong", nonce: "first" });
  for (let nonce = 1; nonce <= MAX_ENTRIES; nonce++) write({ type: "ping", nonce });
  await until(() => connection.nonce === MAX_ENTRIES);
  assert.equal(connection.log.length, MAX_ENTRIES + MAX_PINGS);
  assert.equal(JSON.parse(connection.log[0].text).id, 6);
});

test("a command given after a close goes on a new socket, or the log says that it did not", async (t) => {
  const { connection, server, socket, until } = await connected(t);
  socket.close(4008);
  await until(() => connection.status === "closed");
  assert.match(connection.log.at(-1).text, /4008/);
  connection.send("not JSON");
  const [second] = await once(server, "connection");
  assert.equal(String((await once(second, "message"))[0]), "not JSON");
  connection.cut();
  server.close();
  connection.send("too late");
  await until(() => connection.status === "closed");
  assert.equal(connection.log.at(-1).text, "Not sent: too late");
});
