import { testPattern } from "../../config/user_pattern.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { PRESETS } from "./presets.ts";

/** The hints that a prompt calls for: the user's own, then the presets'. A pattern that takes too long fails alone. */
export function hintsFor({ config, messages }: Vault, prompt: string): { hints: string[]; notices: string[] } {
  const hints: string[] = [];
  const notices: string[] = [];
  function fitsPrompt(pattern: string): boolean {
    try {
      return testPattern(pattern, prompt);
    } catch (error) {
      notices.push(messages.prompt.hintSkipped(reasonOf(error, messages)));
      return false;
    }
  }

  for (const hint of config.prompt.hints) {
    if (fitsPrompt(hint.text)) hints.push(hint.say);
  }
  for (const preset of config.prompt.presets) {
    const hint = PRESETS[preset].find(({ patterns }) => fitsPrompt(patterns.join("|")));
    if (hint) hints.push(messages.prompt.hints[hint.name]);
  }
  return { hints, notices };
}
