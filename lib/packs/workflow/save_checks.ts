// What autosave must not commit.
import { basename } from "../../system/paths.ts";
import { hasSecret } from "../../text/has_secret.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNote } from "../../vault/outgoing.ts";
import { literal, type Repository } from "./git.ts";
import { someOf } from "./session.ts";

const SECRET_NAME =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample))[^/]*|\.netrc|\.npmrc|id_(?:rsa|ed25519|ecdsa)|\.?(?:credentials|secrets?|tokens?)(?:\.(?!md$)\w+)?|settings\.local\.json)$|\.(?:pem|key|p12|pfx|kdbx|env)$/i;
const SETTINGS = /^\.[^/]+\/.*\.(?:json|ya?ml|toml)$|^\.mcp\.json$|^(?:CLAUDE|AGENTS)\.md$/i;
const MANY = 10;

/** Whether a file's name or text suggests a secret. */
export function looksSecret(root: string, path: string): boolean {
  return SECRET_NAME.test(path) || hasSecret(readNote(root, path, []) ?? "");
}

/** The changes that look like an accident, if any do, and why. */
export async function refusal(
  { say }: Vault,
  repository: Repository,
  paths: string[],
  status: Map<string, string>,
): Promise<{ paths: string[]; why: string } | undefined> {
  const isGone = (path: string) => status.get(path)?.includes("D");
  const arrived = new Set(paths.filter((path) => /^[?A]/.test(status.get(path) ?? "")).map((path) => basename(path)));
  const vanished = paths.filter((path) => isGone(path) && !arrived.has(basename(path)));
  if (vanished.length >= MANY) {
    const what = say(`${vanished.length} files vanished`, `${vanished.length} Dateien sind verschwunden`);
    return { paths: vanished, why: `${what} (${someOf(vanished)})` };
  }
  for (const path of paths.filter((path) => SETTINGS.test(path))) {
    // Through git, because the hook may not read the client's settings.
    const { stdout } = await repository.run([
      "diff",
      "--no-color",
      "--no-ext-diff",
      "--unified=1000000",
      "HEAD",
      "--",
      literal(path),
    ]);
    const lines = stdout.slice(stdout.indexOf("\n@@")).split("\n");
    const [was, is] = ["-", "+"].map((sign) =>
      lines.filter((line) => line[0] === " " || line[0] === sign).join("").replace(/\s/g, "").length
    );
    if (was >= 40 && is < was / 2) {
      return {
        paths: [path],
        why: say(`${path} lost most of its content`, `${path} hat den Großteil seines Inhalts verloren`),
      };
    }
  }
  return undefined;
}
