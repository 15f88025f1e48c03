// A person, in seat 0, against the champion. `?seed=N` fixes the dice, and `?pause=MS` the wait between throws.

import init, { Game, Rules, Strategy } from "../pkg/ludolab.js";
import { drawBoard, LETTERS } from "./board.js";

/** @import { Layout, Move } from "../pkg/ludolab.js" */

const LINES_IN_LOG = 8;
const query = new URLSearchParams(location.search);
const pause = Number(query.get("pause") ?? 450);

const find = (/** @type {string} */ selector) => /** @type {Element} */ (document.querySelector(selector));
const form = document.forms[0];
const [board, status, buttons, log] = ["svg", "#status", "#moves", "#log"].map(find);

await init();
const champion = new Strategy("champion");

/** @type {Game} */
let game;
/** @type {Layout} */
let layout;
let timer = 0;
let throws = 0;

/** @param {Move} move */
function describe({ from, to, captures }) {
  const name = (/** @type {number} */ square) => (square < 0 ? "yard" : square);
  return `${name(from)} to ${name(to)}${captures > 0 ? ", capturing" : ""}`;
}

/** @param {Move | null} move */
function play(move) {
  const line = document.createElement("li");
  line.textContent = `${LETTERS[game.mover]} throws ${game.die}: ${move ? describe(move) : "no move"}`;
  log.prepend(line);
  log.setAttribute("start", String(++throws));
  log.children[LINES_IN_LOG]?.remove();
  game.play(move?.name);
  show();
}

/** @param {Move[]} moves */
function offer(moves) {
  const advice = form.hints.checked ? champion.advise(game) : [];
  status.textContent = `You throw ${game.die}. Choose a move.`;
  for (const move of moves) {
    const chance = advice.find(({ name }) => name === move.name)?.chance;
    const button = buttons.appendChild(document.createElement("button"));
    button.textContent =
      describe(move) + (chance === undefined ? "" : ` (wins ${(100 * chance).toFixed(1)}%)`);
    button.addEventListener("click", () => play(move));
  }
}

function show() {
  clearTimeout(timer);
  const legal = game.legalMoves();
  const moves = game.mover === 0 && legal.length > 1 ? legal : [];
  drawBoard(board, layout, game, moves, play);
  buttons.replaceChildren();
  if (game.isOver) {
    status.textContent = game.winner === 0 ? "You win!" : `${LETTERS[game.winner ?? -1] ?? "Nobody"} wins.`;
  } else if (moves.length > 0) {
    offer(moves);
  } else {
    status.textContent = `${game.mover === 0 ? "You throw" : `${LETTERS[game.mover]} throws`} ${game.die}.`;
    timer = setTimeout(() => play(champion.choose(game)), legal.length > 0 ? pause : pause / 3);
  }
}

function begin() {
  const rules = new Rules(form.rules.value);
  const players = Number(form.players.value);
  game = new Game(rules, players, query.get("seed"));
  layout = rules.layout(players);
  throws = 0;
  log.replaceChildren();
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  begin();
});
form.hints.addEventListener("change", show);
begin();
