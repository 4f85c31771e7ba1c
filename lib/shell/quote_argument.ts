// Quotes paths for the commands that our messages suggest.
import { WINDOWS } from "../system/mod.ts";
import { quoteForSh } from "./words.ts";

/** Inside double quotes, these mean something to sh, PowerShell or cmd. PowerShell also takes typographic quotes. */
const SPECIAL_IN_QUOTES = /["$`\\!%„“”]/;

/** Quotes a path as one argument, where possible in a way that works in sh, PowerShell and cmd alike. */
export function quoteArgument(path: string): string {
  const text = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./-]+$/.test(text)) return text;
  if (!SPECIAL_IN_QUOTES.test(text)) return `"${text}"`;
  return WINDOWS ? quoteForPowershell(text) : quoteForSh(text);
}

/** Any text as one word of PowerShell. */
export function quoteForPowershell(text: string): string {
  return `'${text.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

/**
 * Quotes a program's path name by name, because PowerShell reads a first word that starts with a quote as a string, not
 * as a command.
 */
export function quoteProgram(path: string): string {
  return path.split("/").map((name) => /^[\w.:-]*$/.test(name) ? name : quoteArgument(name)).join("/");
}

/**
 * Whether an argument reaches vault-hooks unchanged. On Windows the launcher is a batch file, which interprets `%` and
 * `^`, and also `&` in an argument without blanks, since PowerShell does not quote such an argument.
 */
export function survivesLauncher(argument: string): boolean {
  return !WINDOWS || !/[%^]|^\S*&\S*$/.test(argument);
}
