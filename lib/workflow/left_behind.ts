// Dead links and major rulebook findings that were not there when the session began.
import { runChecker } from "../checker/run_checker.ts";
import { checkLinks } from "../links/check_links.ts";
import { describeDeadLink } from "../links/describe_dead_link.ts";
import { type DeadLink, isLikelyMistake, linkIndex } from "../links/link_index.ts";
import { linkResolver } from "../links/link_resolver.ts";
import { splitTarget } from "../markdown/links.ts";
import { fingerprint } from "../state/fingerprint.ts";
import { isInstruction } from "../vault/instruction_layer.ts";
import type { Vault } from "../vault/open_vault.ts";
import { pathKey } from "../vault/paths.ts";
import type { Work } from "./session.ts";

/** Without file and line, so that an old fault stays old when its note is moved or edited. */
const keyOfLink = ({ target }: DeadLink) => fingerprint(pathKey(target));
const keyOfFinding = (line: string) => fingerprint(line.replace(/\d+/g, ""));

async function majorFindings(vault: Vault): Promise<string[]> {
  return (await runChecker(vault)).findings.filter((line) => /^\[(?:groß|gross|major)\]/i.test(line));
}

/** Notes the vault's faults as they are before the session changes anything. */
export async function takeBaseline({ vault, db, id, now }: Work): Promise<void> {
  const findings = majorFindings(vault);
  const index = linkIndex(vault);
  const keys = new Set([...checkLinks(index, index.notes()).map(keyOfLink), ...(await findings).map(keyOfFinding)]);
  db.run("INSERT OR IGNORE INTO baselines VALUES (?, ?, ?)", id, [...keys].join(" "), now);
}

/** The new faults that lie in, or point into, a file that the session changed. */
export async function leftBehind({ vault, db, id, store }: Work): Promise<string[]> {
  const baseline = db.get<{ faults: string }>("SELECT faults FROM baselines WHERE session = ?", id);
  if (!baseline) return [];
  const old = new Set(baseline.faults.split(" "));
  const changes = new Map(store.read().changes);
  const removed = [...changes].filter(([, { stamp }]) => stamp === "").map(([path]) => path);
  const amongRemoved = linkResolver(removed);

  const paths = [...changes.keys()];
  const mayHaveFindings = removed.length > 0 || paths.some((path) => isInstruction(vault, path));
  const names = [...paths, ...removed.map((path) => path.replace(/^.*\/([^/]+)\/SKILL\.md$|^.*\/|\.md$/gi, "$1"))].map(
    pathKey,
  );
  const findings = (mayHaveFindings ? await majorFindings(vault) : [])
    .filter((line) => !old.has(keyOfFinding(line)) && names.some((name) => pathKey(line).includes(name)));

  const index = linkIndex(vault);
  const links = checkLinks(index, index.notes()).filter((dead) => {
    if (old.has(keyOfLink(dead)) || findings.some((line) => line.includes(dead.file) && line.includes(dead.target))) {
      return false;
    }
    if (dead.note ? changes.has(dead.note) : amongRemoved(splitTarget(dead).path, dead.file)) return true;
    return changes.has(dead.file) && (vault.config.links.after_edit !== "likely" || isLikelyMistake(dead, index));
  });
  return [...findings, ...links.map((dead) => describeDeadLink(dead, index.hint(dead), vault))];
}
