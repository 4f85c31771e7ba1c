import { resolvePath } from "../../lib/system/paths.ts";
import { vaultPath } from "../../lib/vault/vault_path.ts";
import { testRows } from "../support/rows.ts";

function inVault([folder, path]) {
  const root = resolvePath("/", folder);
  return vaultPath({ root, realRoot: root }, path);
}

testRows("vaultPath()", inVault, [
  ["takes any case and separator", ["D:\\Claude", "d:/claude/AI\\Regelwerk\\x.md"], "AI/Regelwerk/x.md"],
  ["compares whole names", ["D:\\Claude\\", "D:\\Claude-alt\\CLAUDE.md"], undefined],
  ["tells drives apart", ["D:\\Claude", "C:\\Claude\\CLAUDE.md"], undefined],
  ["takes Windows' prefix for long paths", ["D:\\Claude", "\\\\?\\D:\\Claude\\a.md"], "a.md"],
  ["resolves .. inside the vault", ["D:\\Claude", "AI\\..\\CLAUDE.md"], "CLAUDE.md"],
  ["sees .. leave the vault", ["D:\\Claude", "..\\CLAUDE.md"], undefined],
  ["takes a vault that is a drive", ["D:\\", "D:\\a.md"], "a.md"],
  ["takes a network share", ["\\\\nas\\share\\v", "//NAS/share/v/a.md"], "a.md"],
  ["takes any Unicode form", ["/home/Bücher", "/home/Bu\u0308cher/a.md"], "a.md"],
  ["gives the root as the empty path", ["/v", "/v"], ""],
]);
