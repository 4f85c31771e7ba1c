// Dead links and major rulebook findings that were not there when the session began.
import { isInstruction } from "../../instructions/instruction_files.ts";
import { runChecker } from "../../instructions/run_checker.ts";
import { checkLinks } from "../../links/check_links.ts";
import { describeDeadLink } from "../../links/describe_dead_link.ts";
import { type DeadLink, isLikelyMistake, linkIndex } from "../../links/link_index.ts";
import { linkResolver } from "../../links/link_resolver.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { pathKey } from "../../system/paths.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import type { Vault } from "../../vault/open_vault.ts";
import type { Work } from "./session.ts";

/** Without the line, so that an old fault stays old when its note is edited. */
const keyOfLink = ({ file, target }: Pick<DeadLink, "file" | "target">) => fingerprint(pathKey(`${file}|${target}`));
const keyOfFinding = (line: string) => fingerprint(line.replace(/\d+/g, ""));

async function majorFindings(vault: Vault): Promise<string[]> {
  return (await runChecker(vault, undefined)).findings.filter((finding) => finding.isMajor).map(({ line }) => line);
}

/** Notes the vault's faults as they are before the session changes anything. */
export async function takeBaseline({ vault, db, id, now }: Work): Promise<void> {
  const findings = majorFindings(vault);
  const index = linkIndex(vault);
  const keys = new Set([...checkLinks(index, index.notes()).map(keyOfLink), ...(await findings).map(keyOfFinding)]);
  db.run("INSERT OR IGNORE INTO baselines VALUES (?, ?, ?)", id, [...keys].join(" "), now);
}

/** Makes the faults that the user has been told of old ones, so that later turns are not held up by them. */
export async function letGo(work: Work): Promise<void> {
  work.db.run("DELETE FROM baselines WHERE session = ?", work.id);
  await takeBaseline(work);
}

/** The new faults that lie in, or point into, a file that the session changed. */
export async function leftBehind({ vault, db, id, store }: Work): Promise<string[]> {
  const baseline = db.get<{ faults: string; at: number }>("SELECT * FROM baselines WHERE session = ?", id);
  if (!baseline) return [];
  const old = new Set(baseline.faults.split(" "));
  const changes = new Map(store.read().changes);
  const removed = [...changes].filter(([, { stamp }]) => stamp === "").map(([path]) => path);
  const takenBy = (paths: string[]) => {
    const resolve = linkResolver(paths);
    return (dead: DeadLink) => resolve(splitTarget(dead).path, dead.file) !== undefined;
  };
  const takenByUs = takenBy([...changes.keys()]);
  const takenByOthers = takenBy(store.others(baseline.at).flatMap((other) => other.changes).map(([path]) => path));
  // A note that was moved brings its old faults along.
  const isOld = ({ file, target }: DeadLink) => [file, ...removed].some((file) => old.has(keyOfLink({ file, target })));

  const paths = [...changes.keys()];
  const mayHaveFindings = removed.length > 0 || paths.some((path) => isInstruction(vault, path));
  const names = [...paths, ...removed.map((path) => path.replace(/^.*\/([^/]+)\/SKILL\.md$|^.*\/|\.md$/gi, "$1"))].map(
    pathKey,
  );
  const findings = (mayHaveFindings ? await majorFindings(vault) : [])
    .filter((line) => !old.has(keyOfFinding(line)) && names.some((name) => pathKey(line).includes(name)));

  const index = linkIndex(vault);
  const links = checkLinks(index, index.notes()).filter((dead) => {
    if (isOld(dead) || findings.some((line) => line.includes(dead.file) && line.includes(dead.target))) {
      return false;
    }
    if (takenByUs(dead) || (dead.note && changes.has(dead.note))) return true;
    return changes.has(dead.file) && !takenByOthers(dead) &&
      (vault.config.links.after_edit !== "likely" || isLikelyMistake(dead, index));
  });
  return [
    ...findings,
    ...links.map((dead) => describeDeadLink(dead, !dead.note && takenByUs(dead) ? undefined : index.hint(dead), vault)),
  ];
}
