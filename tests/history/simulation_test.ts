import { equal } from "../support/assert.ts";
import { simulate } from "./simulate.ts";

Deno.test("in a simulation with crashes, the history keeps its promises", async () => {
  const happened = new Set();
  for (let seed = 0; seed < 40; seed++) {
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
