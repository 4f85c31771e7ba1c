import type { Needs } from "../protocol/manifest.ts";
import { CHECKER_LAUNCHER } from "../system/paths.ts";
import { BACKUPS, realPath } from "./places.ts";

/** What the sandbox lets a hook do. Everything else is refused. */
export interface Grant {
  read: string[];
  denyRead: string[];
  write: string[];
  run: string[];
  env: string[];
}

/** The places that a grant is made for. */
export interface GrantPlaces {
  /** Each spelling of the vault's root. */
  roots: string[];
  state: string;
  transcripts: string[];
}

const SECRETS = [".claude/settings.json", ".claude/settings.local.json", `.claude/${BACKUPS}`];

/** The grant for a hook's needs. */
export function grantFor(needs: Needs, { roots, state, transcripts }: GrantPlaces): Grant {
  const inVault = (paths: string[]) => roots.flatMap((root) => paths.map((path) => `${root}/${path}`));
  const spellings = (paths: string[]) => [...new Set([...paths, ...paths.map(realPath)])];
  return {
    read: [...roots, ...spellings([...needs.state ? [state] : [], ...needs.transcripts ? transcripts : []])],
    denyRead: inVault(SECRETS),
    write: needs.state === "write" ? spellings([state]) : [],
    run: [...needs.checker ? inVault([CHECKER_LAUNCHER, `${CHECKER_LAUNCHER}.cmd`]) : [], ...needs.programs ?? []],
    env: needs.env ?? [],
  };
}

/** Whether a grant can be written as flags. They split at a comma, and nothing escapes one. */
export function fitsFlags(grant: Grant): boolean {
  return !Object.values(grant).flat().some((path) => path.includes(","));
}

/** A grant as Deno's flags. */
export function grantFlags({ read, denyRead, write, run, env }: Grant): string[] {
  const lists = { "allow-read": read, "deny-read": denyRead, "allow-write": write, "allow-run": run, "allow-env": env };
  return Object.entries(lists).filter(([, list]) => list.length > 0).map(([flag, list]) =>
    `--${flag}=${list.join(",")}`
  );
}

/** Grants by name as a Deno config file, whose permission sets take any path. */
export function permissionSets(grants: [name: string, grant: Grant][]): string {
  const sets = grants.map(([name, { read, denyRead, write, run, env }]) => {
    // An empty list would allow everything.
    const lists = Object.entries({ write, run, env }).filter(([, list]) => list.length > 0);
    return [name, { read: { allow: read, deny: denyRead }, ...Object.fromEntries(lists) }];
  });
  return `${JSON.stringify({ permissions: Object.fromEntries(sets) }, null, 2)}\n`;
}
