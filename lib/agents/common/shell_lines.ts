// Writes a command line for a client that passes it to a shell, and reads it back. Every word is quoted. Only the
// placeholder for the project folder becomes a shell variable.
import type { CommandLine } from "../../protocol/mod.ts";
import { quoteForPowershell, quoteForSh } from "../../shell/mod.ts";

/** The placeholder for a folder in our command lines, and the expression that yields that folder in each shell. */
export interface FolderVariable {
  placeholder: string;
  sh: string;
  powershell: string;
}

/** Text in single quotes, an escaped quote, or a variable in double quotes. */
const SH_PIECE = /'([^']*)'|\\(')|"\$\w+"/g;
const SH_WORD = new RegExp(`(?:${SH_PIECE.source})+`, "g");

/** The line for sh, Bash and zsh. */
export function lineForSh({ command, args }: CommandLine, folder: FolderVariable): string {
  return [command, ...args].map((word) => piecesOf(word, folder.placeholder, folder.sh, quoteForSh).join("")).join(" ");
}

/** The line for PowerShell, which treats a quoted program as a plain string unless `&` comes first. */
export function lineForPowershell({ command, args }: CommandLine, folder: FolderVariable): string {
  const words = [command, ...args].map((word) => {
    const pieces = piecesOf(word, folder.placeholder, folder.powershell, quoteForPowershell);
    return word.includes(folder.placeholder) ? `(${pieces.join(" + ")})` : pieces[0];
  });
  return `& ${words.join(" ")}`;
}

/** Parses a line that {@link lineForSh} has written. Unquoted text is ignored. */
export function readLineForSh(line: string, folder: FolderVariable): CommandLine {
  const words = line.match(SH_WORD) ?? [];
  const [command = "", ...args] = words.map((word) =>
    word.replace(SH_PIECE, (_, text, quote) => text ?? quote ?? folder.placeholder)
  );
  return { command, args };
}

function piecesOf(word: string, placeholder: string, variable: string, quote: (text: string) => string): string[] {
  if (!word.includes(placeholder)) return [quote(word)];
  const pieces = word.split(placeholder).flatMap((text) => [variable, text && quote(text)]);
  return pieces.slice(1).filter(Boolean);
}
