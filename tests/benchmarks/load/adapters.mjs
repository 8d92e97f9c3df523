// One adapter per wire protocol. join(port, table, seat, onUpdate) resolves to
//   { attack(seq, target), seen(), close() }   where seen() is the seat's latest version.
// Under load a seat only counts update frames; seen() decodes, to check the count afterwards.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Packr, unpack } from "msgpackr";
import WebSocket from "ws";

const packr = new Packr({ useRecords: false }),
  pack = (value) => packr.pack(value);
const open = (url) => new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });

async function floor(port, table, seat, onUpdate) {
  const ws = open(`ws://127.0.0.1:${port}/${table}`);
  let last;
  ws.on("message", (data) => {
    last = data;
    onUpdate(data.length);
  });
  await once(ws, "open");
  return {
    attack: (seq, target) => ws.send(pack({ type: "attack", seq, actor: seat, target })),
    seen: () => (last ? unpack(last).seq : 0),
    close: () => ws.terminate(),
  };
}

// socket.io's framing over a plain websocket, as boardgame.io's client speaks it.
async function boardgame(port, table, seat, onUpdate) {
  const ws = open(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
  const playerID = String(seat);
  const emit = (...args) => ws.send(`42/rpg,${JSON.stringify(args)}`);
  let last;
  await new Promise((synced) =>
    ws.on("message", (data) => {
      const head = data.toString("latin1", 0, 14);
      if (head === '42/rpg,["updat' || head === '42/rpg,["patch') {
        last = data;
        onUpdate(data.length);
      } else if (head === "2") ws.send("3");
      else if (head[0] === "0") ws.send("40/rpg,");
      else if (head.startsWith("40/rpg")) emit("sync", table, playerID, null, 5);
      else if (head.startsWith('42/rpg,["match')) synced();
    }),
  );
  return {
    attack: (seq, target) =>
      emit(
        "update",
        { type: "MAKE_MOVE", payload: { type: "attack", args: [target], playerID } },
        seq,
        table,
        playerID,
      ),
    seen() {
      if (!last) return 0;
      const message = JSON.parse(last.subarray(7));
      return message[0] === "patch" ? message[3] : message[2]._stateID;
    },
    close: () => ws.terminate(),
  };
}

// The official SDK joins and sends. Patches are counted; only the last is handed to its decoder.
async function colyseus(port, table, _seat, onUpdate) {
  globalThis.WebSocket = WebSocket; // the same client socket library as the other adapters
  const { Client, Protocol } = await import("@colyseus/sdk");
  const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate("rpg", { table });
  await new Promise((synced) => room.onStateChange.once(synced));
  const { ws } = room.connection.transport;
  const decode = ws.onmessage;
  let last;
  ws.onmessage = null;
  ws.binaryType = "nodebuffer";
  ws.on("message", (data) => {
    if (data[0] === Protocol.ROOM_STATE_PATCH) {
      last = data;
      onUpdate(data.length);
    }
  });
  return {
    attack: (seq, target) => room.send("attack", { seq, target }),
    seen() {
      if (last) decode({ data: new Uint8Array(last).buffer });
      return room.state.seq;
    },
    close() {
      room.reconnection.enabled = false;
      ws.close(1000);
    },
  };
}

// `table` has a token for each seat, and either the `attacks` that its gunner makes in turn or a `script`.
async function rollbook(port, table, seat, onUpdate) {
  const ws = new WebSocket(`ws://127.0.0.1:${port}/ws`, "rollbook.v1.msgpack", { perMessageDeflate: false });
  await once(ws, "open");
  ws.send(pack({ type: "hello", token: table.tokens[seat] }));
  table.sockets ??= [];
  table.sockets[seat] = ws;
  let start, last;
  await new Promise((welcomed) =>
    ws.on("message", (data) => {
      // Every frame of the server's begins with its type.
      const type = data.toString("latin1", 1, 20);
      if (type.includes("commit")) {
        last = data;
        onUpdate(data.length);
      } else if (type.includes("welcome")) {
        start = unpack(data).seq;
        welcomed();
      } else if (type.includes("error")) throw new Error(unpack(data).message);
    }),
  );
  return {
    attack(seq) {
      const { attacks, gunner, script, sockets } = table;
      if (script && !script[seq]) throw new Error(`the script ends after ${seq} commands`);
      const { seat, ...command } = script?.[seq] ?? {
        seat: gunner,
        id: randomUUID(),
        name: "attack",
        args: attacks[seq % attacks.length],
      };
      sockets[seat].send(pack({ type: "command", ...command, seen: start + seq }));
    },
    seen: () => (last ? unpack(last).seq - start : 0),
    close: () => ws.terminate(),
  };
}

export const adapters = { floor, boardgame, colyseus, rollbook };
