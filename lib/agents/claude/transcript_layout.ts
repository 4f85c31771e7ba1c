// Claude Code keeps a session in `projects/PROJECT/SESSION.jsonl`, and its subagents in `SESSION/subagents/` beside it.
import type { TranscriptLayout, TranscriptListing } from "../../protocol/transcript.ts";
import { look, namesIn, type Unreadable } from "../../system/look.ts";
import { basename, dirname } from "../../system/paths.ts";

/** Where Claude Code files its transcripts. */
export const claudeLayout: TranscriptLayout = { sessionOfPath, isOfSubagent, findSession, startedBelow };

const EXTENSION = ".jsonl";
const UUID = /^[\da-f-]{36}$/;
/** An id with any other character could lead out of a project's folder. */
const PLAIN_NAME = /^[\w-]+$/;

function sessionOfPath(path: string): string {
  const name = basename(path).replace(/\.jsonl$/i, "");
  return UUID.test(name) ? name : "";
}

function isOfSubagent(relativePath: string): boolean {
  return relativePath.split("/").includes("subagents");
}

function findSession(projects: string, session: string): string {
  if (!PLAIN_NAME.test(session)) return "";

  let failure: unknown;
  for (const project of namesIn(projects)) {
    const path = `${projects}/${project}/${session}${EXTENSION}`;
    const info = look(() => Deno.statSync(path));
    if (info.kind === "found") return path;
    if (info.kind === "unreadable") failure = info.error;
  }
  if (failure) throw failure;
  return "";
}

function startedBelow(root: string, ownTranscript: string): TranscriptListing {
  const listing: TranscriptListing = { files: [], unreadable: [] };
  const projects = dirname(dirname(ownTranscript));
  const prefix = projectName(`${root}/`).toLowerCase();
  // The client's own folder is granted to a hook that reads transcripts, so any other is not the client's.
  if (Deno.permissions.querySync({ name: "read", path: projects }).state !== "granted") return listing;

  for (const project of listFolder(projects, listing.unreadable)) {
    if (!project.toLowerCase().startsWith(prefix)) continue;
    const folder = `${projects}/${project}`;
    for (const name of listFolder(folder, listing.unreadable)) {
      if (!name.endsWith(EXTENSION)) continue;
      listing.files.push({ session: name.slice(0, -EXTENSION.length), path: `${folder}/${name}` });
    }
  }
  return listing;
}

/** A project is named after the folder that the client was started in. The dashes hide `vault/old` from `vault-old`. */
function projectName(startFolder: string): string {
  return startFolder.replace(/[^a-z\d]/gi, "-");
}

/** The sandbox judges a path by its spelling, so a folder is listed by its real one. */
function listFolder(path: string, unreadable: Unreadable[]): string[] {
  const names = look(() => namesIn(Deno.realPathSync(path)));
  if (names.kind === "unreadable") unreadable.push({ path, error: names.error });
  return names.kind === "found" ? names.value : [];
}
