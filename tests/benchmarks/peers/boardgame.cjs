// usage: boardgame.cjs [delta]   In memory. One move a turn, so the undo stack stays empty.
const { Server } = require("boardgame.io/server");
const { attack, party } = require("./rules.cjs");

const game = {
  name: "rpg",
  setup: () => ({ characters: party(), roll: 0, damage: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    attack: ({ G, random }, target) => {
      attack(G, G.characters[`c${target}`], (sides) => random.Die(sides));
    },
  },
  deltaState: process.argv[2] === "delta",
};
// run() hands `port` to net.Server.listen, so an options object keeps it on loopback.
Server({ games: [game], origins: [] }).run({ port: { port: Number(process.env.PORT), host: "127.0.0.1" } });
