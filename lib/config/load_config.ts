import * as v from "valibot";
import { ifPresent, reasonOf } from "../system/files.ts";
import { CONFIG_FILE } from "../system/paths.ts";
import { nearestName } from "../text/nearest_name.ts";
import { configSchema } from "./config_schema.ts";

/** The config with every default filled in. */
export type Config = v.InferOutput<typeof configSchema>;

/** A usable config, and what had to be left out of it. */
export interface LoadedConfig {
  config: Config;
  problems: string[];
}

const MAX_VALUES = 20_000;

/** Reads the vault's config. It never throws: a bad setting is reported and has its default, and the rest holds. */
export async function loadConfig(root: string): Promise<LoadedConfig> {
  try {
    // Strictly: a folder's name with a garbled umlaut would match nothing, in silence.
    const bytes = ifPresent(() => Deno.readFileSync(`${root}/${CONFIG_FILE}`));
    return await parseConfig(new TextDecoder("UTF-8", { fatal: true }).decode(bytes));
  } catch (error) {
    const reason = error instanceof TypeError ? "not UTF-8 text; save it as UTF-8" : reasonOf(error);
    return { config: v.parse(configSchema, {}), problems: [`${CONFIG_FILE}: ${reason}`] };
  }
}

/** Validates the text of a config file. Throws if it is no YAML mapping. */
export async function parseConfig(text: string): Promise<LoadedConfig> {
  let input: unknown = {};
  if (/^[ \t]*[^#\s]/m.test(text)) {
    const result = (await import("../markdown/yaml.ts")).parseYaml(text);
    if (result.error !== undefined) throw new Error(`line ${result.line}: ${result.error}`);
    input = withoutEmpty(result.value ?? {}, { left: MAX_VALUES });
  }
  if (typeof input !== "object" || Array.isArray(input)) throw new Error("expected lines of the form `key: value`");
  const problems: string[] = [];
  for (;;) {
    const result = v.safeParse(configSchema, input, { abortEarly: true });
    if (result.success) return { config: result.output, problems };
    if (problems.length === 20) throw new Error(`more than 20 mistakes, the first: ${problems[0]}`);
    problems.push(`${CONFIG_FILE}: ${describe(result.issues[0])}`);
    discard(result.issues[0]);
  }
}

/** Copies the document, so that aliases cannot multiply it, and treats `key:` with no value as absent. */
function withoutEmpty(value: unknown, budget: { left: number }): unknown {
  if (--budget.left < 0) throw new Error(`more than ${MAX_VALUES} values once aliases are expanded`);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.filter((item) => item !== null).map((item) => withoutEmpty(item, budget));
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutEmpty(item, budget)]));
}

function describe(issue: v.GenericIssue): string {
  const where = v.getDotPath(issue);
  if (issue.type === "strict_object" && issue.expected === "never") {
    const known = issue.message.split(" ");
    const nearest = nearestName(known)(String(issue.input));
    return `unknown key ${where}; ${nearest ? `did you mean ${nearest}?` : `the keys here are ${known.join(", ")}`}`;
  }
  if (issue.received === "undefined") return `${where} is missing`;
  if (issue.kind === "validation") return `${where}: ${issue.message}`;
  return `${where}: expected ${issue.expected?.replace(/^\((.*)\)$/, "$1")}, found ${issue.received}`;
}

/** Removes the bad value. Inside a list the whole entry goes: half a rule would match more than its author meant. */
function discard({ path }: v.GenericIssue): void {
  const step = path?.find(({ type }) => type === "array") ?? path?.at(-1);
  if (Array.isArray(step?.input)) step.input.splice(Number(step.key), 1);
  else Reflect.deleteProperty(Object(step?.input), String(step?.key));
}
