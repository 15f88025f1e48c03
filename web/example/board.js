// Draws a game in an SVG element. The package says where each square is.

/** @import { Game, Layout, Move } from "../pkg/ludolab.js" */

export const LETTERS = ["A", "B", "C", "D"];
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#f0e442"];
const SIGNS = { start: "", star: "★", slide: "", safe: "+", plain: "" };

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * @param {Element} svg
 * @param {Layout} layout
 */
function drawSquares(svg, { ring, seats }) {
  /** @type {(cell: number[], fill: string) => void} */
  const square = ([y, x], fill) => {
    add(svg, "rect", { x, y, width: 1, height: 1, fill, stroke: "#999", "stroke-width": 0.03 });
  };
  for (const { cell } of ring) square(cell, "#fff");
  seats.forEach(({ yard, course, home }, seat) => {
    for (const cell of [...yard, course[0], ...home.map((at) => course[at])])
      square(cell, `${COLOURS[seat]}55`);
  });
  for (const { cell, mark } of ring) {
    add(svg, "text", { x: cell[1] + 0.8, y: cell[0] + 0.35, "font-size": 0.4 }, SIGNS[mark]);
  }
  seats[0].course.forEach(([y, x], number) => {
    add(svg, "text", { x: x + 0.5, y: y + 0.68, "font-size": 0.42, fill: "#555" }, String(number));
  });
}

/**
 * @param {Element} svg
 * @param {Layout} layout
 * @param {Game} game
 * @param {Move[]} moves Those that the person may click on.
 * @param {(move: Move) => void} choose
 */
export function drawBoard(svg, layout, game, moves, choose) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `-0.1 -0.1 ${layout.size + 0.2} ${layout.size + 0.2}`);
  svg.setAttribute("text-anchor", "middle");
  drawSquares(svg, layout);
  /** @type {Map<string, number>} */
  const crowds = new Map();
  // The person's pieces are drawn last, so that they can always be clicked.
  for (const [seat, squares] of [...game.pieces.entries()].reverse()) {
    squares.forEach((square, piece) => {
      const { yard, course } = layout.seats[seat];
      const [y, x] = square < 0 ? yard[piece] : course[square];
      const below = crowds.get(`${y},${x}`) ?? 0;
      crowds.set(`${y},${x}`, below + 1);
      const shift = 0.5 - 0.1 * Math.min(below, 3);
      const group = add(svg, "g", { class: "piece", transform: `translate(${x + shift} ${y + shift})` });
      add(group, "circle", { r: 0.42, fill: COLOURS[seat], stroke: "#1c1c1c", "stroke-width": 0.04 });
      add(group, "text", { y: 0.2, "font-size": 0.55, fill: seat < 3 ? "#fff" : "#1c1c1c" }, LETTERS[seat]);
      const move = moves.find((legal) => seat === 0 && legal.from === square);
      if (move) {
        group.classList.add("movable");
        group.addEventListener("click", () => choose(move));
      }
    });
  }
}
