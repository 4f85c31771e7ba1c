import { CHECKER } from "../protocol/manifest.ts";
import { quoteForSh } from "../shell/words.ts";
import type { Change } from "../system/file_change.ts";
import { CHECKER_LAUNCHER, HOOKS_FOLDER, pathBelow } from "../system/paths.ts";
import { grantFlags } from "./grants.ts";
import { COMPILED_FOLDER, homeFolder, WINDOWS } from "./places.ts";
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
      text: batchFile([
        'pushd "%~dp0..\\.." || exit /b 2',
        "set PYTHONIOENCODING=utf-8",
        "set NO_COLOR=1",
        `${cmdLine(words)}${own ? ' --vault "%CD%"' : ""}`,
      ]),
    },
  ];
}

/** The text of a batch file. It switches the console to UTF-8 only if it has to, since that outlasts it. */
export function batchFile(lines: string[]): string {
  const utf8 = /[^ -~]/.test(lines.join("")) ? ["chcp 65001 >nul 2>nul"] : [];
  return ["@echo off", "setlocal DisableDelayedExpansion", ...utf8, ...lines, "exit /b %ERRORLEVEL%", ""].join("\r\n");
}

/** Words as a line for sh. */
export function shLine(words: string[]): string {
  return words.map(quoteForSh).join(" ");
}

/** Words as a line of a batch file. A home folder with an umlaut is given by its variable, which needs no code page. */
export function cmdLine([program, ...args]: string[]): string {
  const quoted = (word: string) => word.replaceAll("%", "%%").replace(/(\\*)("|$)/g, "$1$1$2$2");
  const home = WINDOWS && /[^ -~]/.test(homeFolder()) ? homeFolder() : undefined;
  return [program, ...args].map((word, index) => {
    const inHome = home && pathBelow(home, word);
    const text = inHome ? `%USERPROFILE%/${quoted(inHome)}` : quoted(word);
    return `"${index === 0 ? text.replaceAll("/", "\\") : text}"`;
  }).join(" ");
}

/** Splits a command line at blanks outside quotes. A backslash is text, as Windows paths need. */
function splitCommand(line: string): string[] {
  const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (/\p{Cc}/u.test(line)) throw new Error("--checker must be one line");
  if (line.replace(WORD, "").trim()) throw new Error("--checker has a quote that is not closed");
  const words = (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (words.length === 0) throw new Error("--checker needs a command, or the word builtin");
  return words;
}
