import { equal, has } from "../support/assert.ts";
import { CONFIG, open } from "../support/scratch.ts";

Deno.test("a bad setting is named, and only it falls back to its default", async () => {
  const { config, configProblems } = await open({
    [CONFIG]: "language: de\nrulebok: {}\nrulebook:\n  report: some\n  off: size\n" +
      "briefing:\n  items:\n    - { id: a, tga: x }\n    - { id: b }\n    - { tag: c }\nlinks:\n",
  });
  equal([config.language, config.rulebook.report, config.rulebook.off], ["de", "all", ["size"]]);
  equal(config.briefing.items.map(({ id }) => id), ["b"]);
  equal(configProblems.length, 4);
  has(configProblems.join("\n"), "rulebok; did you mean rulebook?", '"all" | "file"', "tga", "id is missing");
});

Deno.test("a config that cannot be read at all gives the cause and the defaults", async () => {
  const bomb = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`).join("\n");
  for (
    const [text, cause] of [
      ["language: de\nlinks: [\n", /line \d/],
      ["- a", "key: value"],
      [`k0: &k0 x\n${bomb}`, "aliases"],
      [new Uint8Array([0xFF, 0xFE, 97, 0]), "UTF-8"],
    ]
  ) {
    const { config, configProblems } = await open({ [CONFIG]: text });
    equal(config.language, "en");
    has(configProblems.join(), CONFIG, cause);
  }
});

Deno.test("a config with a BOM, CRLF or only comments is a clean one", async () => {
  for (const [text, language] of [["\uFEFFlanguage: de\r\n", "de"], ["# nothing\r\n", "en"], ["---\n", "en"]]) {
    const { config, configProblems } = await open({ [CONFIG]: text });
    equal([config.language, configProblems], [language, []]);
  }
});
