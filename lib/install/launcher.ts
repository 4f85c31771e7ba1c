import { CHECKER_LAUNCHER, HOOKS_FOLDER } from "../vault/paths.ts";
import type { Change } from "./changes.ts";
import { grantFlags } from "./grants.ts";
import { CHECKER } from "./manifest.ts";
import { COMPILED_FOLDER } from "./places.ts";
import { grantOf, RUN_FLAGS } from "./registrations.ts";
import type { Setup } from "./setup.ts";

/**
 * The launcher of the checker, for sh and for cmd. It is the one program that the rulebook hook may run. It takes the
 * vault from where it lies and passes on no argument, so nothing that the hook does can widen it.
 */
export function launcherFiles(setup: Setup): Change[] {
  const own = setup.checker === undefined ? undefined : splitCommand(setup.checker);
  const words = own ?? (setup.compiled ? [`./${COMPILED_FOLDER}/${CHECKER.name}`] : [
    setup.scope === "project" ? "deno" : setup.runtime,
    ...RUN_FLAGS,
    "--no-config",
    ...grantFlags(grantOf(CHECKER, setup, ".")),
    `${HOOKS_FOLDER}/${CHECKER.name}.mjs`,
    "--vault",
    ".",
  ]);
  const path = `${setup.root}/${CHECKER_LAUNCHER}`;
  return [
    {
      path,
      executable: true,
      text: [
        "#!/bin/sh",
        'cd "${0%/*}/../.." || exit 2',
        "export PYTHONIOENCODING=utf-8 NO_COLOR=1",
        `exec ${shLine(words)}${own ? ' --vault "$PWD"' : ""}\n`,
      ].join("\n"),
    },
    {
      path: `${path}.cmd`,
      text: [
        ...CMD_START,
        'pushd "%~dp0..\\.." || exit /b 2',
        "set PYTHONIOENCODING=utf-8",
        "set NO_COLOR=1",
        `${cmdLine(words)}${own ? ' --vault "%CD%"' : ""}`,
        "exit /b %ERRORLEVEL%\r\n",
      ].join("\r\n"),
    },
  ];
}

/** The first lines of a batch file that is saved as UTF-8 and takes `!` as text. */
export const CMD_START: readonly string[] = ["@echo off", "setlocal DisableDelayedExpansion", "chcp 65001 >nul 2>nul"];

/** Words as a line for sh. */
export function shLine(words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

/** Words as a line of a batch file. */
export function cmdLine([program, ...args]: string[]): string {
  return [program.replaceAll("/", "\\"), ...args]
    .map((word) => `"${word.replaceAll("%", "%%").replace(/(\\*)("|$)/g, "$1$1$2$2")}"`).join(" ");
}

/** Splits a command line at blanks outside quotes. A backslash is text, as Windows paths need. */
export function splitCommand(line: string): string[] {
  const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (/\p{Cc}/u.test(line)) throw new Error("--checker must be one line");
  if (line.replace(WORD, "").trim()) throw new Error("--checker has a quote that is not closed");
  const words = (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (words.length === 0) throw new Error("--checker needs a command, or the word builtin");
  return words;
}
