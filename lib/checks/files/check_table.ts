// The one table of file checks, for `check` and for the hooks.
import { FILE_CHECK_NAMES } from "../../config/config_schema.ts";
import { codeProject } from "../../links/code_project.ts";
import { once } from "../../links/memoize.ts";
import { parseNote } from "../../markdown/parse_note.ts";
import { parseTemplateYaml } from "../../markdown/placeholders.ts";
import type { Unreadable } from "../../system/look.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { isNote } from "../../vault/vault_path.ts";
import { checkBase } from "./base.ts";
import { checkCanvas } from "./canvas.ts";
import { checkConflictMarkers } from "./conflict_markers.ts";
import type { CheckedText, Fault, NameCheck, TextCheck } from "./fault.ts";
import { checkNoteFrontmatter } from "./frontmatter.ts";
import { checkLetterCase } from "./letter_case.ts";
import { checkNames } from "./names.ts";
import { checkPropertyTypes, readPropertyTypes } from "./property_types.ts";

type CheckName = typeof FILE_CHECK_NAMES[number];

const CHECKS: Record<CheckName, { ofText?: TextCheck; ofNames?: NameCheck }> = {
  "frontmatter": { ofText: checkNoteFrontmatter },
  "property-types": { ofText: checkPropertyTypes },
  "canvas": { ofText: checkCanvas },
  "base": { ofText: checkBase },
  "conflict-markers": { ofText: checkConflictMarkers },
  "names": { ofNames: checkNames },
  "letter-case": { ofNames: checkLetterCase },
};

/** A fault, and the check that found it. */
export interface FileFinding extends Fault {
  check: CheckName;
}

/** The checks that a vault's config leaves on. */
interface FileChecks {
  /** Whether the config wants a path checked, and it is no tool's. */
  takes(path: string): boolean;
  inText(path: string, text: string): FileFinding[];
  inNames(files: string[]): FileFinding[];
  /** Settings that a check needed, and could not read. */
  unreadable: Unreadable[];
}

/** Makes a vault's file checks. */
export function fileChecks(vault: Vault): FileChecks {
  const settings = vault.config.check;
  const names = FILE_CHECK_NAMES.filter((name) => !settings.off.includes(name));
  const unreadable: Unreadable[] = [];
  const context = { say: vault.messages.check, propertyTypes: once(() => readPropertyTypes(vault, unreadable)) };

  const isIgnored = matchGlobs(settings.ignore_folders);
  const project = codeProject(vault);
  const takes = (path: string) => !isIgnored(path) && !project.isGenerated(path);
  const findingsOf = (run: (check: CheckName) => Fault[] | undefined) =>
    names.flatMap((check) => run(check)?.map((fault) => ({ check, ...fault })) ?? []);

  return {
    takes,
    inText(path, text) {
      const file = checkedText(path, text);
      return findingsOf((check) => CHECKS[check].ofText?.(file, context));
    },
    inNames(files) {
      const taken = files.filter(takes);
      return findingsOf((check) => CHECKS[check].ofNames?.(taken, context));
    },
    unreadable,
  };
}

/** One line about a finding: `file:line: message [check]`. */
export function describeFinding({ file, line, message, check }: FileFinding): string {
  return `${line === undefined ? file : `${file}:${line}`}: ${message} [${check}]`;
}

function checkedText(path: string, text: string): CheckedText {
  const note = once(() => isNote(path) ? parseNote(text) : undefined);
  const frontmatter = once(() => {
    const yaml = note()?.yaml;
    return yaml ? parseTemplateYaml(yaml) : undefined;
  });
  return { path, text, note, frontmatter };
}
