// The config's `guard.exceptions`, which let chosen calls through.
import { matchesWhen, testPattern } from "../../config/mod.ts";
import { LocalizedError } from "../../messages/mod.ts";
import { type Command, spell } from "../../shell/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { attempt, type Concern } from "./concern.ts";

/** The total time for one pattern in one call. Each match has its own limit, but many slow matches add up. */
const MAX_MS_PER_PATTERN = 3000;

/** The config's exceptions, as they hold for one call. */
export interface Exceptions {
  /** Whether an exception allows this command and path. It never excuses the other commands of the line. */
  excuse(command: Command, path?: string): boolean;
  /** A concern for each exception that threw, such as for a slow pattern. That exception is not tried again. */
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
  // Cached, because the same command is tested once for each of its paths.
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

/** Runs a check, and drops its concerns if an exception applies. Exceptions are only tried if there are concerns. */
export function unlessExcused(check: () => Concern[], isExcused: () => boolean): Concern[] {
  const concerns = attempt(check);
  return concerns.length > 0 && isExcused() ? [] : concerns;
}
