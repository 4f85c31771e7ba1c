import { parseYaml } from "./yaml.ts";

/** Properties by lower-case name. A single value is a list of one; nested values are left out. */
export type Properties = Map<string, string[]>;

/** Reads frontmatter tolerantly: where the YAML is broken, each property is rescued on its own. */
export function readProperties(yaml: string | undefined): Properties {
  const properties: Properties = new Map();
  if (!yaml || addYaml(properties, yaml)) return properties;
  for (const entry of yaml.split(/^(?=[^\s#-][^:\n]{0,200}:)/m)) {
    if (addYaml(properties, entry)) continue;
    const colon = entry.indexOf(":");
    const text = entry.slice(colon + 1).replace(/(?:^|[ \t])#(?:[ \t].*)?$|^[ \t]*#.*$/gm, "").trim();
    const values = /^[[-]/.test(text) ? text.split(/[,\n]/) : [text];
    add(properties, entry.slice(0, colon), values.map(unwrap));
  }
  return properties;
}

function addYaml(properties: Properties, yaml: string): boolean {
  const result = parseYaml(yaml);
  if (result.error !== undefined || typeof result.value === "string") return false;
  for (const [key, value] of Object.entries(result.value ?? {})) {
    const values: unknown[] = Array.isArray(value) ? value : [value];
    add(properties, key, values.filter((item) => typeof item !== "object").map(String));
  }
  return true;
}

function add(properties: Properties, key: string, values: string[]): void {
  const name = key.trim().normalize().toLowerCase();
  const known = properties.get(name) ?? [];
  properties.set(name, known);
  for (const value of values) if (value !== "") known.push(value);
}

function unwrap(value: string): string {
  return value.trim().replace(/^(?:-\s+|\[\s*)?["']?/, "").replace(/["']?\s?\]?$/, "");
}
