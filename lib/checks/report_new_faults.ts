import type { Reply } from "../protocol/reply.ts";
import { withReasons } from "../system/look.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isVisible } from "../vault/vault_path.ts";
import { describeFinding, fileChecks, type FileFinding } from "./files/check_table.ts";
import type { ChangedVault } from "./read_changes.ts";

/** What the agent hears of the faults that the file checks find after its call, and did not find before. */
export function reportNewFaults(vault: Vault, changed: ChangedVault): Reply {
  const checks = fileChecks(vault);
  const inTexts = changed.texts.filter(({ path }) => checks.takes(path)).flatMap(({ path, before, now }) =>
    without(checks.inText(path, now), () => checks.inText(path, before))
  );

  const arrivals = changed.changes.filter(({ kind }) => kind === "added" || kind === "moved").map(({ path }) => path);
  // The new files come last. So of equal faults theirs are the new ones, and of two twins they are the second.
  const isArrival = new Set(arrivals.filter(isVisible));
  const filesNow = () =>
    changed.listing().files.toSorted((a, b) => Number(isArrival.has(a)) - Number(isArrival.has(b)));
  const inNames = isArrival.size > 0
    ? without(checks.inNames(filesNow()), () => checks.inNames(changed.filesBefore()))
    : [];

  const say = vault.messages.afterChange;
  const lines = inNames.concat(inTexts).map(describeFinding);
  return {
    context: lines.length > 0 ? [{ head: say.newFaults(lines.length), lines }] : [],
    notices: withReasons(checks.unreadable, vault.messages).map(({ path, reason }) =>
      say.settingsNotRead(path, reason)
    ),
  };
}

/** Findings, less one for each equal one that was there before. */
function without(findings: FileFinding[], before: () => FileFinding[]): FileFinding[] {
  if (findings.length === 0) return [];
  const keyOf = ({ check, subject }: FileFinding) => `${check} ${subject}`;
  const old = Map.groupBy(before(), keyOf);
  return findings.filter((finding) => old.get(keyOf(finding))?.pop() === undefined);
}
