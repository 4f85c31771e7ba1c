import { WINDOWS } from "../system/platform.ts";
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
