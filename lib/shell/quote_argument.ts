import { WINDOWS } from "../system/mod.ts";
import { quoteForSh } from "./words.ts";

/** Inside double quotes, these mean something to sh, PowerShell or cmd. PowerShell also takes typographic quotes. */
const SPECIAL_IN_QUOTES = /["$`\\!%„“”]/;

/** A path as one argument of a command that a message tells someone to run, in whatever shell they use. */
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

/** A program's path as the first word of such a command. PowerShell takes a word that starts with a quote for a string. */
export function quoteProgram(path: string): string {
  return path.split("/").map((name) => /^[\w.:-]*$/.test(name) ? name : quoteArgument(name)).join("/");
}

/** Whether an argument reaches our command whole. From PowerShell it passes through a batch file, where these act. */
export function survivesLauncher(argument: string): boolean {
  return !WINDOWS || !/[%^]|^\S*&\S*$/.test(argument);
}
