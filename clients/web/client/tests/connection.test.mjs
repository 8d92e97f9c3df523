// Faults that a real server cannot be made to show on cue, played by a stand-in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { inStoryOrder, join, RollbookError } from "rollbook-client";
import { WebSocketServer } from "ws";

const commit = (seq, patch = []) => ({ type: "commit", seq, hash: `h${seq}`, events: [], patch });
const welcome = (seq, more) => ({
  type: "welcome",
  seq,
  hash: `h${seq}`,
  view: { a: { b: 1 }, c: {} },
  ...more,
});
const next = (table, kind) => new Promise((resolve) => table.on(kind, resolve));

/** A table that is seated at #5, and the stand-in's end of its connection. */
async function seated(context) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const frames = [];
  let socket;
  server.on("connection", (opened) => {
    socket = opened;
    opened.on("message", (data) => frames.push(decode(data)) && server.emit("frame"));
  });
  const peer = {
    send: (...sent) => sent.map((frame) => socket.send(encode(frame))),
    cut: () => socket.terminate(),
    async receive() {
      if (frames.length === 0) await once(server, "frame");
      return frames.shift();
    },
  };
  const origin = `http://127.0.0.1:${server.address().port}`;
  const joining = join(`${origin}/#token=t`, "t");
  await peer.receive();
  peer.send(welcome(5));
  const table = await joining;
  context.after(() => {
    table.close();
    server.close();
  });
  return { table, peer, origin };
}

test("a patch makes a new view and shares what it leaves alone", async (context) => {
  const { table, peer } = await seated(context);
  const before = table.view;
  peer.send(
    commit(6, [
      { op: "remove", path: "/a/b" },
      { op: "add", path: "/a/x~1y~0", value: 2 },
    ]),
  );
  assert.deepEqual((await next(table, "view")).a, { "x/y~": 2 });
  assert.deepEqual(before.a, { b: 1 });
  assert.equal(table.view.c, before.c);
});

test("a command is resent unchanged after unavailable and after a lost connection", async (context) => {
  const { table, peer } = await seated(context);
  const rolling = table.command("roll", { dice: "1d6" });
  const sent = await peer.receive();
  assert.equal(sent.seen, 5);
  peer.send({ type: "error", id: sent.id, code: "unavailable", message: "" });
  assert.deepEqual(await peer.receive(), sent);
  peer.cut();
  assert.deepEqual((await peer.receive()).after, { seq: 5, hash: "h5" });
  peer.send(welcome(6));
  assert.deepEqual(await peer.receive(), sent);
  peer.send({ type: "ack", id: sent.id, seq: 6, result: { total: 4 } });
  assert.deepEqual(await rolling, { total: 4 });
});

test("missed commits come before live ones, once each, though the catching up is itself cut", async (context) => {
  const { table, peer } = await seated(context);
  const commits = table.commits();
  const page = async (after, ...seqs) => {
    const { id, args } = await peer.receive();
    assert.equal(args.after, after);
    peer.send({ type: "result", id, result: { commits: seqs.map((seq) => commit(seq)) } });
  };
  peer.cut();
  await peer.receive();
  peer.send(welcome(8), commit(9));
  await page(5, 6);
  await peer.receive();
  peer.cut();
  assert.equal((await peer.receive()).after.seq, 6);
  peer.send(welcome(9), commit(10), commit(11));
  await page(6, 7, 8, 9, 10);
  await page(6, 7, 8, 9, 10);
  peer.send(commit(12));
  for (let seq = 6; seq <= 12; seq++) assert.equal((await commits.next()).value.seq, seq);
});

test("after a reset, commits go on from the new head", async (context) => {
  const { table, peer } = await seated(context);
  peer.cut();
  await peer.receive();
  peer.send(welcome(2, { reset: true }), commit(3));
  const [reset, heard] = await Promise.all([next(table, "reset"), next(table, "commit")]);
  assert.deepEqual([reset.seq, heard.seq], [2, 3]);
});

test("a connection that has gone silent is probed and then replaced", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { table, peer } = await seated(context);
  context.mock.timers.tick(15_000);
  assert.equal((await peer.receive()).type, "query");
  context.mock.timers.tick(10_000);
  assert.equal(table.status, "reconnecting");
  context.mock.timers.tick(200);
  assert.equal((await peer.receive()).type, "hello");
});

test("a page dials again only once the server itself answers its health check", async (context) => {
  const { table, peer, origin } = await seated(context);
  globalThis.location = { origin };
  context.after(() => delete globalThis.location);
  const answers = [
    () => Promise.reject(new TypeError("Nothing listens")),
    async () => new Response("A proxy's page", { status: 503 }),
    async () => new Response("The store is not answering\n", { status: 503 }),
  ];
  const asked = context.mock.method(globalThis, "fetch", () => answers.shift()());
  peer.cut();
  assert.equal((await peer.receive()).type, "hello");
  assert.deepEqual(
    asked.mock.calls.map((call) => call.arguments[0]),
    Array(3).fill(`${origin}/healthz`),
  );
  peer.send(welcome(5));
  assert.equal(await next(table, "status"), "connected");
});

test("refusals are typed, and losing the seat ends every call", async (context) => {
  const { table, peer } = await seated(context);
  const undoing = table.command("undo", {});
  peer.send({
    type: "error",
    id: (await peer.receive()).id,
    code: "has_dependents",
    message: "m",
    seqs: [4],
  });
  await assert.rejects(undoing, (error) => error instanceof RollbookError && error.seqs[0] === 4);
  await assert.rejects(table.command("say", { text: "x".repeat(2 ** 20) }), { code: "limit" });
  await assert.rejects(table.command("damage", { amount: Number.NaN }), { code: "invalid" });
  const calls = [table.query("view", {}), table.commits().next()];
  peer.send({ type: "error", code: "unauthorized", message: "revoked" });
  await Promise.all(calls.map((call) => assert.rejects(call, { code: "unauthorized" })));
});

test("progress reaches only the call that it names, and does not answer it", async (context) => {
  const { table, peer } = await seated(context);
  const heard = [];
  const calls = [
    table.command("revise", { edits: [] }, { onProgress: (percent) => heard.push(["command", percent]) }),
    table.query("view", {}, { onProgress: (percent) => heard.push(["query", percent]) }),
    table.query("view", {}),
  ];
  const ids = [(await peer.receive()).id, (await peer.receive()).id, (await peer.receive()).id];
  peer.send(...[...ids, "gone"].map((call, index) => ({ type: "progress", call, percent: 10 + index })));
  peer.send(...ids.map((id) => ({ type: "result", id, result: "done" })));
  assert.deepEqual(await Promise.all(calls), ["done", "done", "done"]);
  assert.deepEqual(heard, [
    ["command", 10],
    ["query", 11],
  ]);
});

test("thousands of commits with one id all arrive, in order, before the answer", async (context) => {
  const { table, peer } = await seated(context);
  const heard = [];
  table.on("commit", ({ seq }) => heard.push(seq));
  const revising = table.command("revise", { edits: [] });
  const { id } = await peer.receive();
  const seqs = Array.from({ length: 5000 }, (_, index) => 6 + index);
  for (const seq of seqs) peer.send({ ...commit(seq), id });
  peer.send({ type: "ack", id, seq: 5005, result: {} });
  await revising;
  assert.deepEqual(heard, seqs);
  assert.equal(table.seq, 5005);
});

test("the story is what stands, ordered by place, number by number", () => {
  const played = (seq, ...events) => ({ seq, game: true, events });
  const version = (seq, ...place) => played(seq, { type: "EntryPlaced", place, pending: true });
  const change = (seq, fields) => ({ seq, game: false, events: [{ type: "HistoryChanged", ...fields }] });
  const log = [
    ...[played(9), played(10), played(11)],
    ...[version(12, 9, 10), version(13, 9, 2), version(14, 9, 2, -1), version(15, 10)],
    change(16, { struck: [10], versions: [12, 13, 14, 15] }),
    change(17, { struck: [12, 13, 14, 15], restored: [10] }),
  ];
  const story = (last) => inStoryOrder(log.filter(({ seq }) => seq <= last)).map(({ seq }) => seq);
  assert.deepEqual(story(15), [9, 10, 11]);
  assert.deepEqual(story(16), [9, 13, 14, 12, 15, 11]);
  assert.deepEqual(story(17), [9, 10, 11]);
});

test("a change of turn is told once, and a character is found by a name as typed", async (context) => {
  const { table, peer } = await seated(context);
  const turns = [];
  table.on("turn", (turn) => turns.push(turn));
  const set = (path, value) => [{ op: "add", path, value }];
  const cast = { a: { name: "Véra Okafor" }, b: { name: "Thug 1" }, c: { name: "Thug 2" } };
  peer.send(
    commit(6, set("/encounter", { id: "e", round: 1, acting: "a" })),
    commit(7, set("/characters", cast)),
    commit(8, set("/encounter/acting", "b")),
    commit(9, set("/encounter", null)),
  );
  while (table.seq < 9) await next(table, "commit");
  const round = { encounter: "e", round: 1 };
  assert.deepEqual(turns, [{ ...round, character: "a" }, { ...round, character: "b" }, null]);
  assert.deepEqual([table.character("vera"), table.character("thug2")], ["a", "c"]);
  assert.throws(() => table.character("Thug"), { code: "invalid" });
  assert.throws(() => table.character("Nobody"), { code: "not_found" });
});
