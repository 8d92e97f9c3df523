import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseChat } from "rollbook-client";

const sheet = { skills: { Climb: {}, "Small Guns": {} } };
const view = {
  seats: {
    gm: { name: "Keeper" },
    ann: { name: "Ann" },
    lee: { name: "Ann Lee" },
    zoe: { name: "Zoë O'Neil" },
    old: { name: "Gone", revoked: true },
  },
  characters: { vera: { name: "Vera Okafor", owner: "ann", sheet }, thug: { name: "Thug 1", sheet } },
};

const COMMANDS = [
  ["hello / goodbye", "say", { text: "hello / goodbye" }],
  ["/r 2d6+3 # luck", "roll", { dice: "2d6+3 # luck", audience: "everyone" }],
  ["/r 1d20+@Agility", "roll", { dice: "1d20+@Agility", audience: "everyone", character: "vera" }],
  ["/r1d20", "roll", { dice: "1d20", audience: "everyone" }],
  [" /GMROLL d%", "roll", { dice: "d%", audience: "gm" }],
  ["/br\u00a01d100", "roll", { dice: "1d100", audience: "blind" }],
  ["see\n/usr/bin and /w too", "say", { text: "see\n/usr/bin and /w too" }],
  ["/check vera small-guns", "check", { character: "vera", skill: "small-guns" }],
  ["/me ducks", "say", { text: "ducks", emote: true }],
  ["/w ann lee: psst", "say", { text: "psst", to: ["lee"] }],
  ['/w "Ann" Lee did it', "say", { text: "Lee did it", to: ["ann"] }],
  ["/w Ann, Zoe\u0308 O’Neil: run", "say", { text: "run", to: ["ann", "zoe"] }],
  ["/w Ann, look out", "say", { text: "look out", to: ["ann"] }],
  ["／ w gm two\nlines", "say", { text: "two\nlines", to: [] }],
  ["/check small guns −10", "check", { character: "vera", skill: "small guns", modifier: -10 }],
  ["/check Thug 1 Muscle", "check", { character: "thug", attribute: "Muscle" }],
  ["/undo #12", "undo", { seq: 12 }],
];

for (const [line, name, args] of COMMANDS) {
  test(`${JSON.stringify(line)} is read as typed`, () => {
    assert.deepEqual(JSON.parse(JSON.stringify(parseChat(line, view, "ann"))), {
      kind: "command",
      name,
      args,
    });
  });
}

const SLIPS = [
  "/w Anne psst",
  "/w Gone psst",
  "/w Ann",
  "/wAnn psst",
  "\\w Ann psst",
  "//w Ann psst",
  "w/ Ann psst",
  "w Ann psst",
  "hello\n/w Ann psst",
  "/me nods\n /gr 1d20",
  "/r 1d20\n/wisper Ann psst",
  "hello\nw/ Ann psst",
  "so /w Ann psst",
];

for (const line of [...SLIPS, "\u200b/wisper Ann psst", "/constructor", "/r", "/undo that", "/"]) {
  test(`${JSON.stringify(line)} is not sent`, () =>
    assert.equal(parseChat(line, view, "ann").kind, "mistake"));
}

const whispers = JSON.parse(readFileSync(new URL("whispers.json", import.meta.url)));
const crowd = { seats: Object.fromEntries(whispers.seats.map((name) => [name, { name }])), characters: {} };

for (const [typed, to, text] of whispers.sent) {
  test(`/w ${typed} has one reading`, () =>
    assert.deepEqual(parseChat(`/w ${typed}`, crowd, "Keeper").args, { text, to }));
}

for (const typed of whispers.refused) {
  test(`/w ${typed} is in doubt, and is not sent`, () =>
    assert.equal(parseChat(`/w ${typed}`, crowd, "Keeper").kind, "mistake"));
}
