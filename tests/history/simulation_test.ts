import { equal } from "../support/assert.ts";
import { simulate } from "./simulate.ts";

/** In these, an undo is killed within a respelling, a respelled file is also copied, and a move is done as a copy. */
const RARE_SEEDS = [1139, 2256, 2752];

Deno.test("in a simulation with crashes, the history keeps its promises", async () => {
  const happened = new Set();
  for (const seed of [...Array(40).keys(), ...RARE_SEEDS]) {
    Object.keys(await simulate(seed, 60)).forEach((what) => happened.add(what));
  }
  const rare = [
    "killed",
    "power cut",
    "refused",
    "left some",
    "dropped copy",
    "restore is checked",
    "user, while asked",
  ];
  equal(rare.filter((what) => !happened.has(what)), []);
});
