// What JavaScript's callers give the package, and expect of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import init, { Game, initSync, loadNetwork, Rules, Strategy } from "../pkg/ludolab.js";

const isOurs = (error) => error.constructor === Error && error.message.length > 10;
assert.throws(() => new Rules(), /await init\(\)/);
assert.throws(() => initSync(), isOurs);
await assert.rejects(init(new Uint8Array(9)), isOurs);
const [{ memory }] = await Promise.all([init(), init()]);

const network = readFileSync(new URL("../../strategies/networks/edition-1/trouble.net", import.meta.url));
const WEAK = "[weights]\nprogress = 1\n[mistakes]\nworst = 0.2\nrandom = 0.3";

function withChoice(seed, rules = new Rules()) {
  return Object.assign(Game.at(rules, "y,y,8,20/0,y,y,y", seed), { die: 3 });
}

test("settings may be keys or a list, and a preset may be the keys of a rules file", () => {
  const wanted = String(Rules.fromToml('\ufeffbase = "indian"\npieces = 2\nenter_on = [1, 6]\ntries = 3'));
  for (const rules of [
    new Rules("indian", ["pieces=2", "enter_on=[1,6]", "tries=3"]),
    new Rules("indian", { pieces: 2, enter_on: [1, 6], tries: "3", track: undefined }),
    new Rules({ base: "indian", pieces: 2, enter_on: [1, 6] }, { tries: 3 }),
  ]) {
    assert.equal(String(rules), wanted);
  }
  assert.equal(String(new Rules({ must_capture: true })), "classic must_capture=true");
  assert.throws(() => new Rules("madn", { peices: 2 }), /pieces/);
  assert.throws(() => new Rules("madn", new Map([["pieces", 2]])), /settings/);
  assert.throws(() => new Game(new Rules(), 2, 1, { pieces: 2 }), /too many/);
});

test("a seed keeps every digit, or is refused", () => {
  const seed = 2n ** 53n + 1n;
  for (const given of [seed, String(seed)]) assert.equal(new Game(new Rules(), 2, given).seed, String(seed));
  assert.throws(() => new Game(new Rules(), 2, Number(seed)), /BigInt/);
  for (const wrong of [-1, 2n ** 64n, ""]) assert.throws(() => new Game(new Rules(), 2, wrong), /seed/);
});

test("any seeds that differ, or none, give the stated rate of mistakes", () => {
  const weak = Strategy.fromToml(WEAK);
  function assertRate(seedOf, bound) {
    const moves = Array.from({ length: 3000 }, (_, number) => weak.choose(withChoice(seedOf(number))));
    // Half of the random moves happen to be the best.
    const rate = moves.filter(({ from }) => from === 8).length / moves.length;
    assert.ok(Math.abs(rate - 0.35) < bound, `${rate} with seeds like ${seedOf(1)}`);
  }
  for (const first of [0n, 4093218850n, 1790000000000000n, 2n ** 64n - 3000n]) {
    assertRate((number) => first + BigInt(number), 0.03);
  }
  // These draws are the system's, so the bound is one that chance breaks less than once in 10⁹ times.
  assertRate(() => undefined, 0.06);
});

test("a network may be any kind of bytes", () => {
  const padded = new Uint8Array([0, ...network]);
  const game = new Game(new Rules("trouble"), 2, 1);
  for (const bytes of [padded.buffer.slice(1), padded.subarray(1), new DataView(padded.buffer, 1)]) {
    assert.deepEqual(Strategy.fromNetwork(bytes).chances(game), Strategy.fromNetwork(network).chances(game));
  }
});

test("it says which champion plays", () => {
  assert.throws(() => Strategy.fromToml('version = 1\nbase = "champion"'), /`champion-1`.*`version = 1`/);
  const easy = Strategy.fromToml('base = "champion"\n[mistakes]\nrandom = 0.5');
  assert.match(easy.notice(new Rules("sorry")), /falls back on `tuned-sorry`/);
  assert.equal(easy.notice(new Rules()), null);
  for (const weak of [new Strategy("easy"), Strategy.fromToml('base = "fast"\n[mistakes]\nsize = 4')]) {
    assert.match(weak.notice(new Rules("sorry")), /loadNetwork/);
    assert.notEqual(
      weak.choose(Object.assign(Game.at(new Rules("sorry"), "y,y,2,18/y,y,y,y", 1), { die: 3 })),
      null,
    );
    assert.equal(weak.notice(new Rules()), null);
  }
});

test("the champion plays by tuned weights until its network is loaded, and says so", async () => {
  const rules = new Rules("pachisi");
  const [champion, tuned] = [new Strategy("champion"), new Strategy("tuned-pachisi")];
  const endWith = (strategy) => {
    const game = new Game(rules, 2, 1);
    while (!game.isOver) game.play(strategy.choose(game));
    return game.position;
  };
  const inPackage = (name) => new URL(`../pkg/networks/${name}.net`, import.meta.url);
  const server = createServer((request, reply) => {
    if (request.url === "/pachisi.net") reply.end(readFileSync(inPackage("pachisi")));
    else reply.writeHead(404).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const site = `http://127.0.0.1:${server.address().port}`;
  try {
    for (const [source, message] of [
      [`${site}/gone.net`, /networks\/pachisi.net.*404/],
      [inPackage("sorry"), /not the champion's network for pachisi/],
      [network, /not the champion's network/],
      [new Uint8Array(9), /not a ludolab network/],
      [7, /ArrayBuffer/],
    ]) {
      await assert.rejects(loadNetwork(rules, source), message);
    }
    await assert.rejects(loadNetwork("pachisi"), /new Rules/);
    await loadNetwork(new Rules(), `${site}/never-asked.net`);
    assert.match(champion.notice(rules), /`tuned-pachisi`.*`await loadNetwork\(rules\)`/);
    assert.equal(endWith(champion), endWith(tuned));

    await Promise.all([1, 2].map(() => loadNetwork(rules, `${site}/pachisi.net`)));
  } finally {
    server.close();
  }
  assert.equal(champion.notice(rules), null);
  assert.notEqual(endWith(champion), endWith(tuned));
  assert.equal(endWith(champion), endWith(Strategy.fromNetwork(readFileSync(inPackage("pachisi")))));
});

test("any value for any argument works, or throws our own Error", () => {
  const [rules, strategy] = [new Rules(), new Strategy("fast")];
  const values = [
    ...[undefined, null, true, 0, -1, 2, 0.5, 1e9, 1e300, Number.NaN, 3n, 2n ** 70n, Symbol("s"), () => 1],
    ...["", "2", "madn", "\ud800", "[".repeat(60000), `a = ${"[".repeat(60000)}`, "x".repeat(70000)],
    ...[[], [1], [null], [[]], new Array(2), {}, Object.create(null), { base: {} }, { pieces: null }],
    ...[
      { name: {} },
      { stars: [Symbol("s")] },
      new Map(),
      new Date(0),
      new ArrayBuffer(0),
      new Float64Array(4),
    ],
    ...[rules, strategy, withChoice(1), Object.create(Game.prototype)],
  ];
  const calls = [
    [(...given) => new Rules(...given), "madn", {}],
    [Rules.fromToml, "pieces = 2"],
    [(self, players) => rules.layout.call(self, players), rules, 2],
    [(...given) => new Game(...given), rules, 2, 1],
    [Game.at, rules, "y,y,8,20/0,y,y,y", 1],
    [(die) => Object.assign(withChoice(1), { die }), 3],
    [(dice) => Object.assign(withChoice(1), { dice }), [3]],
    [(move) => withChoice(1).play(move), 8],
    [(name) => new Strategy(name), "fast"],
    [Strategy.fromToml, WEAK],
    [Strategy.fromNetwork, network],
    [(self, text) => strategy.extend.call(self, text), strategy, 'base = "a.toml"'],
    [(given) => strategy.notice(given), rules],
    [(self, game) => strategy.choose.call(self, game), strategy, withChoice(1)],
    [(...given) => strategy.advise(...given), withChoice(1), 2],
    [(...given) => strategy.chances(...given), withChoice(1), 2],
  ];
  for (const [call, ...good] of calls) {
    for (const index of good.keys()) {
      let refused = 0;
      for (const value of values) {
        try {
          call(...good.with(index, value));
        } catch (error) {
          assert.ok(isOurs(error), `argument ${index} of ${call}: ${error.stack}`);
          refused++;
        }
      }
      assert.ok(refused >= values.length - 8, `argument ${index} of ${call} takes too much`);
    }
    call(...good);
  }
  assert.throws(
    () => Array.from({ length: 9 }).reduce((base) => base.extend('base = "a.toml"'), strategy),
    /8/,
  );
});

test("memory stays flat with nothing freed, and what was made long ago goes on as it would have", () => {
  const weak = new Strategy("fast").extend('base = "a.toml"\n[mistakes]\nrandom = 0.5');
  const playOn = (game, throws) => {
    while (throws-- > 0 && !game.isOver) game.play(weak.choose(game));
    return game;
  };
  const begin = () => Object.assign(playOn(new Game(new Rules("sorry"), 2, 1), 30), { die: 1 });
  const old = new Proxy(begin(), {});
  function sizeAfter(rounds) {
    for (let round = 0; round < rounds; round++) {
      const game = new Game(new Rules(round % 2 ? "sorry" : "madn"), 2, round);
      if (round % 200 === 0) new Strategy("champion").chances(game);
    }
    return memory.buffer.byteLength;
  }
  // The first rounds fill the pools, and the gaps that the allocator leaves between networks.
  assert.ok(sizeAfter(25000) + 2 ** 20 > sizeAfter(25000));
  assert.equal(playOn(old, 60).position, playOn(begin(), 60).position);
});
