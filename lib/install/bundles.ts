import { fileURLToPath } from "node:url";
import { REGISTRARS } from "../agents/registrars.ts";
import { CHECKER, type HookName, HOOKS } from "../protocol/manifest.ts";
import { ifPresent } from "../system/look.ts";
import { basename } from "../system/paths.ts";
import { walk } from "../vault/walk.ts";

/** The text of each script that install puts into a vault, by name. A part's name is `parts/HOOK/PART`. */
export type Bundles = Record<string, string>;

/** The folder, beside the hooks' scripts, of the parts that they load. */
export const PARTS_FOLDER = "parts";

/** Code costs a hook time by its size, even if it never runs. These seldom need most of theirs, so they come in parts. */
const HOOKS_IN_PARTS: string[] = ["links_after_edit", "history", "workflow"] satisfies HookName[];

/** The bundles that a built `vault-hooks` has beside it or, in a checkout, fresh ones. */
export function loadBundles(): Bundles {
  const built = ifPresent(() => Deno.readTextFileSync(new URL("./bundles.json", import.meta.url)));
  if (built) return JSON.parse(built);
  const whole = [...HOOKS, CHECKER].filter((hook) => !HOOKS_IN_PARTS.includes(hook.name));
  const ofAgents = Object.values(REGISTRARS).flatMap((registrar) => registrar.scripts);
  const bundles = bundle([...whole.map((hook) => `hooks/${hook.name}.ts`), ...ofAgents]);
  return Object.assign(bundles, ...HOOKS_IN_PARTS.map(bundleInParts));
}

/** The names of a hook's bundles: its parts, if it has any, and then its script. */
export function bundlesOfHook(bundles: Bundles, hook: string): string[] {
  return [...Object.keys(bundles).filter((name) => name.startsWith(`${PARTS_FOLDER}/${hook}/`)), hook];
}

/**
 * Before it starts a script, Deno reads every part that an `import()` names in plain text, needed or not. A computed
 * name puts that off. `deno compile` has to see the names, so this is for installed scripts alone.
 */
export function withPartsOnDemand(script: string): string {
  return script.replace(/\bimport\(("\.\/[\w/-]+\.mjs")\)/g, "import(String($1))");
}

/** The bundler puts parts beside the script, as `.js`. A `package.json` in the vault could make those CommonJS. */
function bundleInParts(hook: string): Bundles {
  const { [hook]: script, ...parts } = bundle([`hooks/${hook}.ts`], { split: true });
  const folder = `${PARTS_FOLDER}/${hook}`;
  function withPartsIn(text: string, place: string): string {
    return Object.keys(parts).reduce((done, part) => done.replaceAll(`"./${part}.js"`, `"${place}/${part}.mjs"`), text);
  }
  const moved = Object.entries(parts).map(([part, text]) => [`${folder}/${part}`, withPartsIn(text, ".")]);
  return { ...Object.fromEntries(moved), [hook]: withPartsIn(script, `./${folder}`) };
}

/**
 * Bundles scripts of the checkout, each into one file that needs nothing else or, with `split`, into parts that load on
 * demand. The bytes are the same everywhere.
 */
export function bundle(scripts: string[], { split = false } = {}): Bundles {
  const out = Deno.makeTempDirSync({ prefix: "vault-hooks-" });
  try {
    const splitting = split ? ["--code-splitting"] : [];
    const { success, stderr } = new Deno.Command(Deno.execPath(), {
      args: ["bundle", "--quiet", "--minify", ...splitting, "--outdir", out, ...scripts],
      cwd: fileURLToPath(new URL("../..", import.meta.url)),
    }).outputSync();
    if (!success) throw new Error(`deno bundle failed: ${new TextDecoder().decode(stderr)}`);
    const bundles = walk(out).files.map((file) => [basename(file, ".js"), Deno.readTextFileSync(`${out}/${file}`)]);
    return Object.fromEntries(bundles);
  } finally {
    Deno.removeSync(out, { recursive: true });
  }
}
