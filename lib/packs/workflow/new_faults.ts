// The links gate: dead links and major rulebook findings that were not there when the session began.
import { type CheckerFinding, runChecker, skillNameOf } from "../../instructions/mod.ts";
import {
  checkLinks,
  type DeadLink,
  describeDeadLink,
  isLikelyMistake,
  type LinkIndex,
  linkIndex,
  linkResolver,
} from "../../links/mod.ts";
import { splitTarget } from "../../markdown/mod.ts";
import { basename, pathKey, withReasons } from "../../system/mod.ts";
import { fingerprint } from "../../text/mod.ts";
import type { SessionFile } from "./session.ts";
import type { GateResult, StepContext } from "./step_context.ts";

/** A session's baseline: the fingerprints of the faults at time `at`, separated by blanks. */
interface BaselineRow {
  faults: string;
  at: number;
}

/** Records the vault's current faults as the baseline. The gate does not object to them afterwards. */
export async function resetBaseline({ vault, options, db, sessionId, now }: StepContext): Promise<void> {
  // A failure of the checker is ignored here. The gate reports it at the stop.
  const verdict = runChecker(vault, options.checker);
  const index = linkIndex(vault);
  const links = checkLinks(index).map((dead) => keyOfLink(dead.file, dead.target));
  const findings = (await verdict).findings.filter((finding) => finding.isMajor).map(keyOfFinding);
  const faults = [...new Set([...links, ...findings])].join(" ");
  db.run("INSERT OR REPLACE INTO baselines VALUES (?, ?, ?)", sessionId, faults, now);
}

/** The new faults that lie in, or point into, a file that the session changed. */
export async function newFaults(context: StepContext): Promise<GateResult> {
  const { vault, options, db, sessionId, store } = context;
  const say = vault.messages.workflow;
  const baseline = db.get<BaselineRow>("SELECT * FROM baselines WHERE session = ?", sessionId);
  if (!baseline) return { objections: [], notices: [say.gateFailed("links", say.noBaseline)] };
  const old = new Set(baseline.faults.split(" "));
  const files = new Map(store.read().changes);

  const checking = runChecker(vault, options.checker);
  const index = linkIndex(vault);
  const links = newDeadLinks(context, index, files, old, baseline.at);
  const verdict = await checking;
  const findings = verdict.findings.filter((finding) =>
    finding.isMajor && !old.has(keyOfFinding(finding)) && concernsFiles(finding, files)
  );
  const isToldByChecker = (dead: DeadLink) =>
    findings.some((finding) => finding.isAbout(dead.file) && finding.mentions(dead.target));

  const unread = withReasons(index.unreadable.filter(({ path }) => files.has(path)), vault.messages);
  return {
    objections: [
      ...findings.map((finding) => finding.line),
      ...links.filter(({ dead }) => !isToldByChecker(dead)).map(({ dead, hint }) =>
        describeDeadLink(dead, hint, vault)
      ),
    ],
    notices: [
      ...verdict.failure ? [say.rulebookNotChecked(verdict.failure)] : [],
      ...unread.map(({ path, reason }) => vault.messages.afterChange.noteNotChecked(path, reason)),
    ],
  };
}

function newDeadLinks(
  { store }: StepContext,
  index: LinkIndex,
  files: Map<string, SessionFile>,
  old: Set<string>,
  since: number,
): { dead: DeadLink; hint?: string }[] {
  const pointsToOurs = pointsToAny([...files.keys()]);
  const pointsToOthers = pointsToAny(store.others(since).flatMap((other) => other.changes).map(([path]) => path));
  const found: { dead: DeadLink; hint?: string }[] = [];
  for (const dead of checkLinks(index)) {
    // A moved note's old faults are in the baseline under its former path.
    const formerPath = files.get(dead.file)?.movedFrom ?? dead.file;
    if (old.has(keyOfLink(dead.file, dead.target)) || old.has(keyOfLink(formerPath, dead.target))) continue;

    // No hint if the session removed the target: a similar name would be a different note.
    if (dead.kind === "file" && pointsToOurs(dead)) found.push({ dead });
    else if (dead.note !== undefined && files.has(dead.note)) found.push({ dead, hint: index.hint(dead) });
    else if (files.has(dead.file) && !pointsToOthers(dead) && isLikelyMistake(dead, index)) {
      found.push({ dead, hint: index.hint(dead) });
    }
  }
  return found;
}

function pointsToAny(paths: string[]): (dead: DeadLink) => boolean {
  const resolve = linkResolver(paths);
  return (dead) => resolve(splitTarget(dead).path, dead.file) !== undefined;
}

/** Whether a finding is about a file that the session changed, or mentions one that it removed. */
function concernsFiles(finding: CheckerFinding, files: Map<string, SessionFile>): boolean {
  for (const [path, { stamp }] of files) {
    if (finding.isAbout(path)) return true;
    if (stamp === "" && finding.mentions(skillNameOf(path) ?? basename(path, ".md"))) return true;
  }
  return false;
}

/** The key has no line number, so that an old fault stays old when its note is edited. */
function keyOfLink(file: string, target: string): string {
  return fingerprint(pathKey(`${file}|${target}`));
}

function keyOfFinding(finding: CheckerFinding): string {
  return fingerprint(finding.identity);
}
