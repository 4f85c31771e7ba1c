import { fileURLToPath } from "node:url";
import { REGISTRARS } from "../agents/registrars.ts";
import { CHECKER, HOOKS } from "../protocol/manifest.ts";
import { ifPresent } from "../system/look.ts";
import { basename } from "../system/paths.ts";
import { walk } from "../vault/walk.ts";

/** The text of each script that install puts into a vault, by name. */
export type Bundles = Record<string, string>;

/** The bundles that a built `vault-hooks` has beside it or, in a checkout, fresh ones. */
export function loadBundles(): Bundles {
  const built = ifPresent(() => Deno.readTextFileSync(new URL("./bundles.json", import.meta.url)));
  if (built) return JSON.parse(built);
  const hooks = [...HOOKS, CHECKER].map((hook) => `hooks/${hook.name}.ts`);
  return bundle([...hooks, ...Object.values(REGISTRARS).flatMap((registrar) => registrar.scripts)]);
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
