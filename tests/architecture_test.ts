import { equal } from "./support/assert.ts";
import { CHECKOUT, snapshot } from "./support/scratch.ts";

const sources = snapshot(`${CHECKOUT}/lib`);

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
