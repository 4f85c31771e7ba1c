import { equal } from "../support/assert.ts";
import { simulate } from "./simulate.ts";

/** These have each found a fault. */
const TELLING_SEEDS = [37, 39, 88, 112, 151, 293, 375];

Deno.test("in a simulation with crashes, the history keeps its promises", async () => {
  const happened = new Set();
  for (const seed of [...Array(30).keys(), ...TELLING_SEEDS]) {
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
