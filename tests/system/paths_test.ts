import { matchGlobs } from "../../lib/system/match_globs.ts";
import { resolvePath, within } from "../../lib/system/paths.ts";
import { nearestName } from "../../lib/text/nearest_name.ts";
import { vaultPath } from "../../lib/vault/vault_path.ts";
import { equal } from "../support/assert.ts";

Deno.test("vaultPath() compares by whole segments, in any case, separator and Unicode form", () => {
  for (
    const [folder, path, expected] of [
      ["D:\\Claude", "d:/claude/AI\\Regelwerk\\x.md", "AI/Regelwerk/x.md"],
      ["D:\\Claude\\", "D:\\Claude-alt\\CLAUDE.md", undefined],
      ["D:\\Claude", "C:\\Claude\\CLAUDE.md", undefined],
      ["D:\\Claude", "\\\\?\\D:\\Claude\\a.md", "a.md"],
      ["D:\\Claude", "AI\\..\\CLAUDE.md", "CLAUDE.md"],
      ["D:\\Claude", "..\\CLAUDE.md", undefined],
      ["D:\\", "D:\\a.md", "a.md"],
      ["\\\\nas\\share\\v", "//NAS/share/v/a.md", "a.md"],
      ["/home/Bücher", "/home/Bu\u0308cher/a.md", "a.md"],
      ["/v", "/v", ""],
    ]
  ) {
    const root = resolvePath("/", folder);
    equal(vaultPath({ root, realRoot: root }, path), expected, `${folder} ${path}`);
  }
});

Deno.test("within() stops at a segment's end", () => {
  equal(["ai/regelwerk/a.md", "AI/Regelwerk-alt/a.md", "x/AI/Regelwerk/a.md"].map(within(["AI/Regelwerk"])), [
    true,
    false,
    false,
  ]);
});

Deno.test("matchGlobs() takes folders and globs as people write them", () => {
  const paths = ["Alt (2020)/a.md", "src/x/A.TS", "Übung/b.md", "src.md", "P/1/Old/c.md"];
  equal(
    paths.filter(matchGlobs(["alt (2020)/*", "src/**/*.ts", ".\\U\u0308bung\\", "P/*/Old"])),
    paths.toSpliced(3, 1),
  );
  equal(paths.filter(matchGlobs(["*.md"])), ["src.md"]);
});

Deno.test("nearestName() finds a typo at any place among many names, and invents nothing", () => {
  const nearest = nearestName([
    ...Array.from({ length: 3000 }, (_, n) => `Meeting ${n}`),
    "Rainwater tank",
    "Plan",
    "2026-01-01",
  ]);
  for (const typo of ["Xainwater tank", "Rainwatr tank", "rainwater tanks"]) equal(nearest(typo), "Rainwater tank");
  equal(["Plna", "Compost", "2026-01-02"].map(nearest), ["Plan", undefined, undefined]);
});
