// A bot for Ludo, Parchís and Parcheesi. It plays as `avoid-danger-zone` does; edit `score` to make it yours.
//
//   ludo run "cmd:node examples/bots/bot.js" random --games 10k

const readline = require("node:readline");

const score = ({ features }) => features.threats_before - features.threats_after;

/** The position of the piece to move, and with a hand the value to play. */
function choose({ moves, hand, tie_break }) {
  const top = Math.max(...moves.map(score));
  const best = moves.filter((move) => score(move) === top);
  const { from, value } = best[tie_break % best.length];
  return hand ? [from, value] : from;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  const reply =
    message.type === "hello"
      ? { protocol: message.protocol === 4 ? 4 : 1, features: ["threats_before", "threats_after"] }
      : { moves: message.decisions.map(choose) };
  console.log(JSON.stringify(reply));
});
