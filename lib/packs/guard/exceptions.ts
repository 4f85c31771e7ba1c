import { matchesWhen, testPattern } from "../../config/mod.ts";
import { LocalizedError } from "../../messages/mod.ts";
import { type Command, spell } from "../../shell/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { attempt, type Concern } from "./concern.ts";

/** One match has a limit of its own. This is for a pattern that stays just below it on command after command. */
const MAX_MS_PER_PATTERN = 3000;

/** The config's exceptions, as they hold for one call. */
export interface Exceptions {
  /** Whether one of them lets this through. It sees one simple command, so it cannot excuse the rest of the line. */
  excuse(command: Command, path?: string): boolean;
  /** One for each exception that failed, as by a pattern that takes too long. From then on it excuses nothing. */
  failures: Concern[];
}

/** The exceptions for one call of the tool that the config knows as `tool`. */
export function exceptionsFor(tool: string, vault: Vault): Exceptions {
  const failures: Concern[] = [];
  const entries = vault.config.guard.exceptions.map(({ text: pattern, ...conditions }) => ({
    conditions,
    fitsText: pattern === undefined ? () => true : boundedTest(pattern),
  }));
  const usable = new Set(entries);

  function excuse(command: Command, path?: string): boolean {
    if (usable.size === 0) return false;
    const happened = { tool, path: path && spell(path) };
    const text = spell([command.name, ...command.args].join(" "));
    for (const entry of usable) {
      try {
        if (matchesWhen(entry.conditions, happened) && entry.fitsText(text)) return true;
      } catch (error) {
        usable.delete(entry);
        failures.push({ kind: "notChecked", error });
      }
    }
    return false;
  }
  return { excuse, failures };
}

/** Makes a test for a pattern, which throws once the pattern has used up its time. */
function boundedTest(pattern: string): (text: string) => boolean {
  // A command is asked about once for each of its paths.
  const answers = new Map<string, boolean>();
  let spentMs = 0;

  return (text) => {
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (spentMs > MAX_MS_PER_PATTERN) throw new LocalizedError((messages) => messages.config.slowPattern(pattern));

    const start = performance.now();
    const matches = testPattern(pattern, text);
    spentMs += performance.now() - start;
    answers.set(text, matches);
    return matches;
  };
}

/** The concerns of a check that an exception can lift. Most calls raise none, and so try no exception. */
export function unlessExcused(check: () => Concern[], isExcused: () => boolean): Concern[] {
  const concerns = attempt(check);
  return concerns.length > 0 && isExcused() ? [] : concerns;
}
