// Commands as lines of sh scripts and of batch files, with every word staying text.
import { quoteForSh } from "../shell/words.ts";
import { homeFolder } from "../system/environment.ts";
import { pathBelow } from "../system/paths.ts";
import { WINDOWS } from "../system/platform.ts";

const NOT_ASCII = /[^ -~]/;
/** Windows programs read backslashes as escapes only before a quote, such as the one that will close the word. */
const BEFORE_QUOTE_OR_END = /(\\*)("|$)/g;

/** Words as a line for sh. */
export function shLine(words: string[]): string {
  return words.map(quoteForSh).join(" ");
}

/** Words as a line of a batch file. */
export function cmdLine([program, ...args]: string[]): string {
  const words = [escapeForCmd(program).replaceAll("/", "\\"), ...args.map(escapeForCmd)];
  return words.map((word) => `"${word}"`).join(" ");
}

/** The text of a batch file. It switches the console to UTF-8 only if it has to, since that outlasts it. */
export function batchFile(lines: string[]): string {
  const utf8 = NOT_ASCII.test(lines.join("")) ? ["chcp 65001 >nul 2>nul"] : [];
  return ["@echo off", "setlocal DisableDelayedExpansion", ...utf8, ...lines, "exit /b %ERRORLEVEL%", ""].join("\r\n");
}

function escapeForCmd(word: string): string {
  const escape = (text: string) => text.replaceAll("%", "%%").replace(BEFORE_QUOTE_OR_END, "$1$1$2$2");
  // A home folder with an umlaut is given by its variable, which needs no code page.
  const belowHome = WINDOWS && NOT_ASCII.test(homeFolder()) ? pathBelow(homeFolder(), word) : undefined;
  return belowHome ? `%USERPROFILE%/${escape(belowHome)}` : escape(word);
}
