import { fileURLToPath } from "node:url";
import { basename } from "../system/paths.ts";
import { walk } from "../vault/walk.ts";

/** The text of some scripts by their names, which have no extension. `bundles.ts` adds two texts that go with them. */
export type Bundles = Record<string, string>;

/** The folder of the source, if this runs from it. */
export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Bundles scripts, each into one file that needs nothing else or, with `split`, into parts that load on demand. */
export function bundle(scripts: string[], { split = false } = {}): Bundles {
  return inScratchFolder((out) => {
    const splitting = split ? ["--code-splitting"] : [];
    const { success, stderr } = new Deno.Command(Deno.execPath(), {
      args: ["bundle", "--quiet", "--minify", ...splitting, "--outdir", out, ...scripts],
      cwd: CHECKOUT,
    }).outputSync();
    if (!success) throw new Error(`deno bundle failed: ${new TextDecoder().decode(stderr)}`);
    const bundles = walk(out).files.map((file) => [basename(file, ".js"), Deno.readTextFileSync(`${out}/${file}`)]);
    return Object.fromEntries(bundles);
  });
}

/** Splits anew what has been bundled before. */
export function bundleAgain(bundles: Bundles, script: string): Bundles {
  return inScratchFolder((folder) => {
    for (const [name, text] of Object.entries(bundles)) Deno.writeTextFileSync(`${folder}/${name}.js`, text);
    return bundle([`${folder}/${script}.js`], { split: true });
  });
}

function inScratchFolder<T>(work: (folder: string) => T): T {
  const folder = Deno.makeTempDirSync({ prefix: "vault-hooks-" });
  try {
    return work(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
