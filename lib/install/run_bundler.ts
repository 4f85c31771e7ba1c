// Runs `deno bundle`, on a copy of the source in which each import names the file that has the code.
import { fileURLToPath } from "node:url";
import { basename, dirname } from "../system/mod.ts";
import { walk } from "../vault/mod.ts";

/** The text of some scripts by their names, which have no extension. `bundles.ts` adds two texts that go with them. */
export type Bundles = Record<string, string>;

/** The text of some files, by their paths in the checkout. */
type Source = Map<string, string>;

/** The folder of the source, if this runs from it. */
export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

const IMPORT = /^import \{([^}]*)\} from "(\.[^"]*\/mod\.ts)";/gm;
const EXPORT = /^export \{([^}]*)\} from "(\.[^"]*)";/gm;

/** All files that go into the bundles. */
export function readSource(): Source {
  const code = ["hooks", "lib"].flatMap((top) => walk(`${CHECKOUT}/${top}`).files.map((file) => `${top}/${file}`));
  const paths = [...code.sort(), "deno.json", "deno.lock"];
  return new Map(paths.map((path) => [path, Deno.readTextFileSync(`${CHECKOUT}/${path}`)]));
}

/**
 * The bundler would have a hook load all that a `mod.ts` lists, for the sake of one name. So an import of `walk` from
 * `vault/mod.ts` is turned into one from `vault/walk.ts`.
 */
export function withDirectImports(source: Source): Source {
  const namesIn = (list: string) => list.split(",").map((name) => name.trim()).filter(Boolean);
  const target = (file: string, specifier: string) => new URL(specifier, `file:///${file}`).pathname.slice(1);

  /** A specifier that leads from `file` to the module that defines a name. */
  function follow(file: string, specifier: string, name: string): string {
    const exports = [...(source.get(target(file, specifier)) ?? "").matchAll(EXPORT)];
    const next = exports.find(([, list]) => namesIn(list).includes(name))?.[2];
    return next ? follow(file, specifier.replace(/[^/]*$/, next), name) : specifier;
  }
  function rewrite(file: string, text: string): string {
    return text.replace(
      IMPORT,
      (_, list: string, specifier: string) =>
        namesIn(list).filter((name) => !name.startsWith("type "))
          .map((name) => `import { ${name} } from "${follow(file, specifier, name.split(" as ")[0])}";`).join(""),
    );
  }
  return new Map([...source].map(([file, text]) => [file, rewrite(file, text)]));
}

/** Writes some files into a scratch folder, and hands `work` a function that bundles scripts among them. */
export function withBundler<T>(source: Source, work: (bundle: Bundler) => T): T {
  const folder = Deno.makeTempDirSync({ prefix: "vault-hooks-" });
  try {
    for (const [path, text] of source) {
      Deno.mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
      Deno.writeTextFileSync(`${folder}/${path}`, text);
    }
    return work((scripts, { split = false } = {}) => runBundler(folder, scripts, split));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** Bundles scripts, each into one file that needs nothing else or, with `split`, into parts that load on demand. */
export type Bundler = (scripts: string[], options?: { split?: boolean }) => Bundles;

function runBundler(folder: string, scripts: string[], split: boolean): Bundles {
  const out = Deno.makeTempDirSync({ dir: folder });
  const { success, stderr } = new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", ...split ? ["--code-splitting"] : [], "--outdir", out, ...scripts],
    cwd: folder,
  }).outputSync();
  if (!success) throw new Error(`deno bundle failed: ${new TextDecoder().decode(stderr)}`);
  const bundles = walk(out).files.map((file) => [basename(file, ".js"), Deno.readTextFileSync(`${out}/${file}`)]);
  return Object.fromEntries(bundles);
}
