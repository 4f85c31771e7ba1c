// Code costs a hook time by its size, even if it never runs. So a hook is a script with parts that load on demand.
import { BUILD_ID } from "../config/mod.ts";
import { fingerprint } from "../text/mod.ts";
import { type Bundler, type Bundles, withBundler } from "./run_bundler.ts";

/** The folder, beside the hooks' scripts, of their parts. */
export const PARTS_FOLDER = "parts";

/** How the bundler names a part in an import. */
const PART = /"\.\/([\w-]+)\.js"/g;
const PART_LOADED_AT_START = /\b(?:from|import)("\.\/[\w-]+\.js")/g;
const PART_LOADED_ON_DEMAND = /\bimport\("\.\/([\w-]+)\.js"\)/g;
const IMPORT_OF_REQUIRE = /import\s*\{createRequire as (\w+)\}\s*from\s*"node:module";/;

/**
 * A hook's script, and its parts as `parts/HOOK/BUILD-NUMBER`. The bytes are the same on every machine. `configBuild` is
 * the fingerprint of the code that checks the config.
 */
export function bundleInParts(bundle: Bundler, hook: string, configBuild: string): Bundles {
  const manyParts = numbered(withoutRequire(bundle([`hooks/${hook}.ts`], { split: true })), hook);
  const fewParts = bundleAgain(withOneStartPart(manyParts, hook), hook);
  const { [hook]: script, ...parts } = numbered(fewParts, hook);

  // Each build has names of its own, so that a hook which runs during an upgrade never mixes two.
  const build = fingerprint(script + Object.values(parts).join());
  const folder = `${PARTS_FOLDER}/${hook}`;
  // As `.js`, a `package.json` in the vault could make them CommonJS.
  const finish = (text: string, place: string) =>
    text.replace(PART, `"${place}/${build}-$1.mjs"`).replaceAll(BUILD_ID, configBuild);
  const placed = Object.entries(parts).map(([number, text]) => [`${folder}/${build}-${number}`, finish(text, ".")]);
  return { ...Object.fromEntries(placed), [hook]: finish(script, `./${folder}`) };
}

function bundleAgain(bundles: Bundles, script: string): Bundles {
  const files = new Map(Object.entries(bundles).map(([name, text]) => [`${name}.js`, text]));
  return withBundler(files, (bundle) => bundle([`${script}.js`], { split: true }));
}

/**
 * Before it starts a script, Deno reads every part that an `import()` names in plain text, needed or not. A computed
 * name puts that off. `deno compile` has to see the names, so this is for installed scripts alone.
 */
export function withPartsOnDemand(script: string): string {
  return script.replace(/\bimport\(("\.\/[\w/-]+\.mjs")\)/g, "import(String($1))");
}

/**
 * Moment mentions `require`, for languages that it has not been given. The bundler then sets one up at the script's
 * start, which takes time, and which a compiled hook's grant refuses.
 */
function withoutRequire(bundles: Bundles): Bundles {
  const entries = Object.entries(bundles).map((
    [name, text],
  ) => [name, text.replace(IMPORT_OF_REQUIRE, "var $1=()=>{};")]);
  return Object.fromEntries(entries);
}

/** Names the parts 1, 2, 3 in the order of their imports. The bundler's own names depend on this machine's paths. */
function numbered(bundles: Bundles, script: string): Bundles {
  const found = new Set([script]);
  // A set's loop also visits what is added to it meanwhile.
  for (const name of found) {
    for (const [, part] of bundles[name].matchAll(PART)) found.add(part);
  }
  const order = [...found];
  const renamed = order.map((name) => bundles[name].replace(PART, (_, part) => `"./${order.indexOf(part)}.js"`));
  return Object.fromEntries(renamed.map((text, number) => [number === 0 ? script : number, text]));
}

/**
 * The bundler makes one part for each set of importers, so a hook would load some twenty small ones at its start, and
 * each takes time. Once every importer imports them all, they come out as one.
 */
function withOneStartPart(bundles: Bundles, script: string): Bundles {
  const imports = [...bundles[script].matchAll(PART_LOADED_AT_START)].map(([, part]) => `import${part};`).join("");
  const onDemand = new Set([...Object.values(bundles).join().matchAll(PART_LOADED_ON_DEMAND)].map(([, part]) => part));
  const entries = Object.entries(bundles).map(([name, text]) => [name, onDemand.has(name) ? imports + text : text]);
  return Object.fromEntries(entries);
}
