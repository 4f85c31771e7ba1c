import { dirname, resolvePath } from "../../lib/system/paths.ts";
import { openVault } from "../../lib/vault/open_vault.ts";

export const WINDOWS = Deno.build.os === "windows";
export const CHECKOUT = resolvePath(import.meta.dirname, "../..");

const base = resolvePath(".", Deno.realPathSync(Deno.makeTempDirSync({ prefix: "vh-" })));
addEventListener("unload", () => {
  try {
    Deno.removeSync(base, { recursive: true });
  } catch {
    // Windows keeps a folder while a killed checker's child still stands in it.
  }
});
let count = 0;

/** A new folder that is removed when the tests end. */
export function scratch(name = "d") {
  const path = `${base}/${count++}/${name}`;
  Deno.mkdirSync(path, { recursive: true });
  return path;
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    if (typeof content === "string") Deno.writeTextFileSync(`${root}/${path}`, content);
    else Deno.writeFileSync(`${root}/${path}`, content);
  }
  return root;
}

export const CONFIG = ".vault-tools/vault-hooks.yaml";
export const read = (path) => Deno.readTextFileSync(path);
export const makeVault = (files = {}, name = "vault") => write(scratch(name), { ".obsidian/app.json": "{}", ...files });
export const open = (files = {}) => openVault(makeVault(files));
export const fixture = (path) => read(`${CHECKOUT}/fixtures/${path}`);
export const payload = (name, root) => JSON.parse(fixture(`payloads/${name}.json`).replaceAll('"/vault', `"${root}`));

/** Every file below a folder with its text. */
export function snapshot(root, folder = "") {
  return Object.assign(
    {},
    ...[...Deno.readDirSync(`${root}/${folder}`)].map(({ name, isDirectory, isFile }) =>
      isDirectory
        ? snapshot(root, `${folder}${name}/`)
        : { [folder + name]: isFile && read(`${root}/${folder}${name}`) }
    ),
  );
}

/** A canvas as Obsidian writes it, with one node a line from line 3 on. Nodes get ids from 1, and a place. */
export function canvas(nodes, edges = []) {
  const placed = nodes.map((node, index) => ({ id: `${index + 1}`, ...node, x: 0, y: 0, width: 9, height: 9 }));
  const lines = (items) => items.map((item) => `\t\t${JSON.stringify(item)}`).join(",\n");
  return `{\n\t"nodes":[\n${lines(placed)}\n\t],\n\t"edges":[\n${lines(edges)}\n\t]\n}`;
}
