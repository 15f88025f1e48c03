// A Ludo bot in JavaScript. It plays as the built-in `avoid-danger-zone` does; edit `score` to make it yours.
//
//   ludo run "cmd:node examples/bots/bot.js" random --games 10k

const readline = require("node:readline");

const score = ({ features }) => features.threats_before - features.threats_after;

/** The position of the piece to move. */
function choose({ moves, tie_break }) {
  const top = Math.max(...moves.map(score));
  const best = moves.filter((move) => score(move) === top);
  return best[tie_break % best.length].from;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  const reply =
    message.type === "hello"
      ? { protocol: 1, features: ["threats_before", "threats_after"] }
      : { moves: message.decisions.map(choose) };
  console.log(JSON.stringify(reply));
});
