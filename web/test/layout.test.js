// The layout gives every square a cell and an outline.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { initSync, Rules } from "../pkg/ludolab.js";

initSync({ module: readFileSync(new URL("../pkg/ludolab_bg.wasm", import.meta.url)) });

test("on the classic board the picture is the grid", () => {
  const { size, ring, seats, jumps, picture } = new Rules("classic").layout(2);
  assert.deepEqual([size, picture.size, jumps, picture.panels], [15, 15, [], []]);
  assert.deepEqual(ring[0], { cell: [6, 1], mark: "start" });
  assert.deepEqual(seats[0].home, [51, 52, 53, 54, 55, 56]);
  assert.deepEqual([seats[0].course[56], seats[0].yard[0], seats[0].behind], [[7, 6], [2, 2], null]);
  assert.deepEqual(
    picture.ring.map(({ centre: [x, y] }) => [y - 0.5, x - 0.5]),
    ring.map(({ cell }) => cell),
  );
});

test("a star has six turned arms, and Parchís room for two on a square", () => {
  const { seats, ring, picture } = new Rules("six-arms", { capture_before_home: true }).layout(6);
  assert.deepEqual(
    picture.seats.map(({ course }) => course[0].angle),
    [30, 90, 150, 210, 270, 330],
  );
  assert.deepEqual([seats[0].behind, picture.seats[0].behind], [ring[77].cell, picture.ring[77]]);
  const parchis = new Rules("parchis").layout(4).picture;
  assert.equal(parchis.ring.filter(({ halves }) => halves).length, 68);
  assert.deepEqual(new Rules("classic", ["jumps=[[4,14]]"]).layout(2).jumps, [[4, 14]]);
});
