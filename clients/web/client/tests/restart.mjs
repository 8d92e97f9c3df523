// Plays through a restart of the server. It prints "restart" when it wants one, and then its findings.
import { createTable, hostCall, join } from "rollbook-client";

const [url, key] = process.argv.slice(2);
const created = await createTable(url, { key, name: "Node", system: "higher-power", demo: true });
const gm = await join(url, created.token);
const invited = await gm.command("seat.invite", { name: "Bot", role: "player" });
const player = await join(url, invited.token);
const first = player.seq;
const heard = [];
const hearing = (async () => {
  for await (const { seq, events } of player.commits()) {
    heard.push(seq);
    if (events[0]?.words === "done") break;
  }
})();

const roll = (number) => gm.command("roll", { dice: `1d20 # ${number}` });
await roll(0);
console.log("restart");
// One after another until the server is lost, so that one is in flight when that happens.
let count = 1;
let lost = false;
gm.on("status", (status) => (lost ||= status === "reconnecting"));
while (!lost) await roll(count++);
const [thug] = Object.entries(gm.view.characters).find(([, { name }]) => name === "Thug 2");
await gm.command("damage", { character: thug, amount: 2 });
await gm.command("say", { text: "done" });
await hearing;

const refusal = await player.command("damage", { character: thug, amount: 1 }).catch((error) => error);
const { tables } = await hostCall(url, key, "tables.list", {});
const findings = { token: created.token, count, first, heard, refused: refusal.code, tables };
console.log(JSON.stringify({ ...findings, kept: player.view, fresh: await player.query("view", {}) }));
gm.close();
player.close();
