import { jsonSchema } from "../lib/config/json_schema.ts";
import { parseConfig } from "../lib/config/parse_config.ts";
import { parseYaml } from "../lib/markdown/yaml.ts";
import { equal, has } from "./support/assert.ts";
import { installed } from "./support/machine.ts";
import { CHECKOUT, CONFIG, read, snapshot } from "./support/scratch.ts";

const pages = snapshot(`${CHECKOUT}/docs`);
const examplesOf = (page) => [...page.matchAll(/```yaml\n([^]*?)```/g)].map((match) => match[1]);

Deno.test("every example of the manual, and of the starter config, is valid", async () => {
  const { root } = await installed({}, "--with", "all");
  const starter = read(`${root}/${CONFIG}`);
  has(read(`${root}/.vault-tools/${/\$schema=(.*)/.exec(starter)[1]}`), '"additionalProperties": false');
  const examples = [
    ...Object.values(pages).flatMap(examplesOf),
    starter.slice(starter.indexOf("\n\n")).replace(/^# /gm, ""),
  ];
  for (const example of examples) equal((await parseConfig(example)).mistakes, [], example);
});

Deno.test("the config reference has every key of the JSON Schema, with its default", async () => {
  const [reference] = examplesOf(pages["config.md"]);
  equal(await parseConfig(reference), await parseConfig(""));
  const keysOf = (object, inner) =>
    Object.entries(object).flatMap(([key, value]) =>
      Object.keys(inner(value) ?? { "": 0 }).map((name) => `${key}.${name}`)
    ).sort();
  equal(
    keysOf(
      parseYaml(reference.replace(/^( +)# /gm, "$1")).value,
      (value) => typeof value === "object" ? value : undefined,
    ),
    keysOf(JSON.parse(jsonSchema()).properties, (value) => value.properties),
  );
});
