import { readAnchors } from "../../../markdown/anchors.ts";
import type { Link } from "../../../markdown/scan_links.ts";
import { splitTarget } from "../../../markdown/split_target.ts";
import { dirname, pathBelow, resolvePath } from "../../../system/paths.ts";
import { findPath } from "../../../vault/find_path.ts";
import { statOf, staysInside } from "../../../vault/outgoing.ts";
import { isNote, isVisible } from "../../../vault/vault_path.ts";
import type { Layer, Problem } from "../read_layer.ts";

/** Dead links. The agent follows a link as a path, too, so what Obsidian cannot see may still be there for it. */
export function links(layer: Layer): Problem[] {
  const { files, index, vault: { say } } = layer;
  return files.flatMap(({ path, note }) =>
    index.linksOf(note).flatMap((link): Problem[] => {
      const dead = index.check(link, path);
      if (!dead || isExample(link, path) || existsAsPath(layer, link, path, dead.note)) return [];
      const hint = index.hint(dead);
      const message =
        say(`line ${link.line}: dead link [[${link.target}]]`, `Zeile ${link.line}: toter Link [[${link.target}]]`) +
        (hint ? say(` — did you mean [[${hint}]]?`, ` — meintest du [[${hint}]]?`) : "");
      return [{ severity: dead.kind === "file" ? "major" : "minor", file: path, message }];
    })
  );
}

/** Prompts show formats, as in `[title](url)`, `[x]($ARGUMENTS)` or `[[<note>]]`. */
function isExample({ target, style }: Link, from: string): boolean {
  return !isVisible(from) && (/[$<{[*…]|\.\.\.|^~/.test(target) || (style === "markdown" && !/[./#]/.test(target)));
}

function existsAsPath({ vault: { root }, index, files }: Layer, link: Link, from: string, resolved?: string): boolean {
  const { path, fragment } = splitTarget(link);
  let found = resolved;
  for (const base of found ? [] : [dirname(`${root}/${from}`), root]) {
    const inVault = pathBelow(root, resolvePath(base, path));
    if (inVault === undefined && base !== root && !path.startsWith("/")) return true; // Beyond what we may read.
    found ??= findPath(root, inVault ?? path) ?? findPath(root, `${inVault ?? path}.md`);
  }
  if (found !== undefined && link.style === "wiki" && statOf(`${root}/${found}`)?.isDirectory) found = undefined;
  if (link.style === "wiki") found ??= files.find((file) => `/${file.path}`.endsWith(`/${path}.md`))?.path;
  if (found === undefined) return false;
  if (fragment.length === 0 || !isNote(found) || !staysInside(root, found)) return true;
  if (!resolved && !index.check({ ...link, target: `#${fragment.join("#")}` }, found)) return true;
  const note = link.style === "markdown" ? index.read(found) : undefined;
  return note !== undefined && readAnchors(note).headings.some(({ text }) => slug(text) === slug(fragment[0]));
}

/** Loosely GitHub's form of a heading, in which files for the client are often linked. */
function slug(text: string): string {
  return text.normalize().toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}
