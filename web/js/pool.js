// JavaScript frees WebAssembly's objects late, and never within a loop. So the package's own objects hold only a
// recipe for the engine's. A pool keeps the few that were made last, and any other is made again when it is wanted.

import { refusal } from "./arguments.js";

export class Pool {
  #kind;
  #size;
  /** Where an owner keeps its recipe. A private field would be out of reach behind a proxy, such as Vue's. */
  #key = Symbol("recipe");
  /** By recipe, the oldest first. */
  #made = new Map();

  constructor(kind, size) {
    this.#kind = kind;
    this.#size = size;
  }

  /** `recipe.make()` gives the engine's object. It is called now, so that bad input is refused now. */
  add(owner, recipe) {
    Object.defineProperty(owner, this.#key, { value: Object.freeze(recipe) });
    this.get(owner);
    return owner;
  }

  recipe(owner) {
    const recipe = owner?.[this.#key];
    if (!recipe) throw refusal(`the ${this.#kind.toLowerCase()}`, `made by new ${this.#kind}(…)`, owner);
    return recipe;
  }

  /** The engine's object, which lasts until this pool is next asked for another. */
  get(owner) {
    const recipe = this.recipe(owner);
    if (!this.#made.has(recipe)) {
      this.#made.set(recipe, recipe.make());
      if (this.#made.size > this.#size) this.#drop(this.#made.keys().next().value);
    }
    return this.#made.get(recipe);
  }

  free(owner) {
    this.#drop(this.recipe(owner));
  }

  #drop(recipe) {
    this.#made.get(recipe)?.free();
    this.#made.delete(recipe);
  }
}
