// Commits what the agent changed, and nothing else.
import { oneLine } from "../../text/one_line.ts";
import { complaintOf, openRepository, type Repository } from "./git.ts";
import { looksSecret, refusal } from "./save_checks.ts";
import { once, someOf, type Work } from "./session.ts";
import { isStaged, stampOf } from "./track_changes.ts";

/** Commits the session's unsaved changes. With `paced`, not if it has done so lately. Gives what to tell the user. */
export async function autosave(work: Work, { paced }: { paced: boolean }): Promise<string[]> {
  const { vault: { root, say, config: { workflow } }, store, now } = work;
  const pending = store.update((session) => {
    const unsaved = session.changes.filter(([, { saved }]) => !saved);
    if (unsaved.length === 0 || (paced && now - session.savedAt < workflow.autosave_seconds * 1000)) return [];
    session.savedAt = now;
    return unsaved;
  });
  const repository = pending.length > 0 ? await openRepository(root) : undefined;
  if (!repository || await repository.isBusy()) return [];

  const status = await repository.status();
  const notices: string[] = [];
  const paths: string[] = [];
  for (const [path, { stamp, shared, staged }] of pending) {
    const code = status.get(path);
    if (!code) continue;
    const why = shared || stamp !== stampOf(root, path) || (isStaged(code) && !staged) || code.includes("U")
      ? say("it may also hold your own work", "sie könnte auch deine eigene Arbeit enthalten")
      : looksSecret(root, path) && say("it may hold a secret", "sie könnte ein Geheimnis enthalten");
    if (why) {
      notices.push(
        ...once(
          work,
          `skip ${path}`,
          say(`Autosave leaves ${path} to you: ${why}.`, `Autosave überlässt ${path} dir: ${why}.`),
        ),
      );
    } else paths.push(path);
  }
  const refused = await refusal(work.vault, repository, paths, status);
  if (refused) {
    notices.push(say(
      `Autosave refused to commit: ${refused.why}. Look at \`git status\`, then commit or restore them yourself.`,
      `Autosave verweigert den Commit: ${refused.why}. Bitte \`git status\` ansehen und selbst committen oder wiederherstellen.`,
    ));
  } else if (paths.length > 0) {
    const complaint = await commit(repository, paths, status);
    if (complaint && /\.lock\b/.test(complaint)) return notices;
    if (complaint) {
      return [
        ...notices,
        ...once(
          work,
          "commit",
          say(`Autosave could not commit: ${complaint}`, `Autosave konnte nicht committen: ${complaint}`),
        ),
      ];
    }
  }
  // After a refusal, the files that had no part in it wait for the next time.
  const waiting = new Set(refused ? paths : []);
  for (const path of refused?.paths ?? []) waiting.delete(path);
  const dealtWith = new Map(pending.filter(([path]) => !waiting.has(path)));
  store.update((session) => {
    for (const [path, change] of session.changes) change.saved ||= dealtWith.get(path)?.stamp === change.stamp;
    if (paths.length > 0) session.told = session.told.filter((key) => key !== "commit");
  });
  return notices;
}

/** `--only` commits these paths from an index of its own, so what the user has staged stays staged. */
async function commit(
  repository: Repository,
  paths: string[],
  status: Map<string, string>,
): Promise<string | undefined> {
  const untracked = paths.filter((path) => status.get(path) === "??");
  const added = untracked.length > 0
    ? await repository.run(["add", "--intent-to-add"], { paths: untracked })
    : undefined;
  if (added?.code) return complaintOf(added);
  const committed = await repository.run([
    "commit",
    "--quiet",
    "--only",
    "-m",
    oneLine(`Autosave: ${someOf(paths)}`, 200),
  ], { paths });
  if (committed.code === 0) return undefined;
  if (added) await repository.run(["reset", "--quiet"], { paths: untracked });
  return complaintOf(committed);
}
