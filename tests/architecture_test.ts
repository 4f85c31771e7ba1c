import { equal } from "./support/assert.ts";
import { CHECKOUT, snapshot } from "./support/scratch.ts";

const FEATURES = ["briefing", "linkcheck", "rulebook", "guard", "prompt", "memory", "workflow", "watch", "install"];
/** From the bottom up. The vault holds its config, which lies in the vault. */
const LAYERS = [
  ["markdown", "language"],
  ["vault", "config"],
  ["protocol", "shell", "rules"],
  ["links", "checker", "skills", "state"],
  FEATURES,
  ["cli"],
];
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const sources = snapshot(`${CHECKOUT}/lib`);

Deno.test("imports point one way, and no feature imports another", () => {
  const wrong = Object.entries(sources).flatMap(([path, text]) => {
    const from = path.split("/")[0];
    return [...text.matchAll(/"(?:\.\.\/)+(\w+)\/\w+\.ts"/g)].map((match) => match[1])
      .filter((to) =>
        to !== from &&
        !(layerOf(to) >= 0 &&
          (layerOf(to) < layerOf(from) || (from === "vault" && to === "config") ||
            (from === "config" && to === "vault")))
      )
      .map((to) => `${path} imports ${to}`);
  });
  equal(wrong, []);
});

Deno.test("nothing is exported that no other module uses", () => {
  const all = {
    ...sources,
    ...Object.fromEntries(
      ["hooks", "tasks", "tests"].map((folder) => [folder, Object.values(snapshot(`${CHECKOUT}/${folder}`)).join()]),
    ),
  };
  const unused = Object.entries(sources).flatMap(([path, text]) =>
    [...text.matchAll(/^export (?:async )?(?:function|const|class) (\w+)/gm)].map((match) => match[1])
      .filter((name) =>
        !Object.entries(all).some(([other, text]) => other !== path && new RegExp(`\\b${name}\\b`).test(text))
      )
      .map((name) => `${path} ${name}`)
  );
  equal(unused, []);
});
