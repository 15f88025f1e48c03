// WebAssembly takes whatever it is given on trust, so every argument is checked here first.

const MAX_TEXT = 64 * 1024;
const MAX_NETWORK_BYTES = 64 * 2 ** 20;

const kindOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);
const isDigits = (value) => typeof value === "string" && /^-?\d{1,20}$/.test(value);

export const isAbsent = (value) => value === undefined || value === null;

/** Whether it was written with braces, and is not of some class. */
export function isPlain(value) {
  return kindOf(value) === "Object" && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);
}

export function refusal(what, wanted, value) {
  let shown = `an object (${kindOf(value)})`;
  if (typeof value === "string") shown = JSON.stringify(value.slice(0, 40));
  else if (Object(value) !== value) shown = String(value);
  return new Error(`${what} must be ${wanted}, not ${shown}`);
}

/** For a last argument that would otherwise be passed over without a word. */
export function noMore(extra, call) {
  if (!extra.every(isAbsent)) throw new Error(`there are too many arguments; write ${call}`);
}

export function text(value, what) {
  if (typeof value !== "string") throw refusal(what, "text", value);
  if (value.length > MAX_TEXT) throw new Error(`${what} may have up to ${MAX_TEXT} characters; shorten it`);
  return value.replace(/^\ufeff/, "");
}

/** The engine checks its range. */
export function whole(value, what) {
  if (Number.isInteger(value) || typeof value === "bigint" || isDigits(value)) return Number(value);
  throw refusal(what, "a whole number", value);
}

/** One whole number or a list of up to two, as a list. */
export function oneOrTwo(value, what) {
  if (!Array.isArray(value)) return [whole(value, what)];
  if (value.length > 2) throw new Error(`${what} may have up to two numbers, not ${value.length}`);
  return Array.from(value, (item) => whole(item, `each number of ${what}`));
}

/** As a BigInt. One that is drawn is short enough to type. */
export function seed(value) {
  if (isAbsent(value)) return BigInt(Math.floor(Math.random() * 1e12));
  if (Number.isInteger(value) && value > Number.MAX_SAFE_INTEGER) {
    throw new Error(`the seed ${value} may have lost digits as a number; give it as a BigInt or as text`);
  }
  const isWhole = Number.isInteger(value) || typeof value === "bigint" || isDigits(value);
  if (isWhole && BigInt.asUintN(64, BigInt(value)) === BigInt(value)) return BigInt(value);
  throw refusal("the seed", "a whole number from 0 to 2^64 - 1", value);
}

/** A copy, so that the caller may use its buffer again. */
export function bytes(value) {
  const isView = ArrayBuffer.isView(value);
  const buffer = isView ? value.buffer : value;
  if (!["ArrayBuffer", "SharedArrayBuffer"].includes(kindOf(buffer))) {
    throw refusal("a network", "an ArrayBuffer or a Uint8Array", value);
  }
  if (buffer.byteLength === 0 || value.byteLength > MAX_NETWORK_BYTES) {
    throw new Error("that is not a ludolab network, since it is empty or over 64 MiB");
  }
  return new Uint8Array(buffer, isView ? value.byteOffset : 0, value.byteLength).slice();
}

/** Lists go so many `levels` deep: `jumps` is a list of pairs. */
function written(key, value, levels = 2) {
  if (Array.isArray(value) && levels > 0) {
    return `[${Array.from(value, (item) => written(key, item, levels - 1)).join(",")}]`;
  }
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value);
  throw refusal(`\`${key}\``, "a number, text, true, false or a list of them", value);
}

/** Keys or a list, as a list of `KEY=VALUE`. */
export function settings(value) {
  if (isAbsent(value)) return [];
  if (Array.isArray(value)) return Array.from(value, (setting) => text(setting, "a setting in a list"));
  if (!isPlain(value)) throw refusal("the settings", 'as in { pieces: 2 } or ["pieces=2"]', value);
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return given.map(([key, item]) => text(`${key}=${written(key, item)}`, "a setting"));
}
