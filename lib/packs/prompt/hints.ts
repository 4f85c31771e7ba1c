// Hints: sentences that the agent is given when a prompt matches a pattern. They come from the config and from presets.
import { type Config, testPattern } from "../../config/mod.ts";
import { type Messages, reasonOf } from "../../messages/mod.ts";
import type { Vault } from "../../vault/mod.ts";

/**
 * The hints for a prompt: the user's own, then the presets'. A pattern that takes too long is skipped with a notice.
 */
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

/** A built-in hint. */
interface PresetHint {
  /** The key of the hint's text in the message catalogue. */
  name: keyof Messages["prompt"]["hints"];
  /** Patterns for English, German and Russian prompts. All three are tried, whatever the config's language. */
  patterns: string[];
}

const BRAINSTORM: PresetHint = {
  name: "brainstorm",
  patterns: [
    String.raw`brainstorm|\bideas?\b|what if`,
    String.raw`\bideen?\b|was wäre`,
    "идеи|мозговой штурм|что если",
  ],
};

const RESEARCH: PresetHint = {
  name: "research",
  patterns: [
    String.raw`\bresearch|find out|look up|\b(?:sources|evidence)\b`,
    "recherch|herausfinden|finde heraus|quellen",
    "исследу|выясни|источник",
  ],
};

const AUTOMATE: PresetHint = {
  name: "automate",
  patterns: [
    "from now on|every time|whenever|always (?:do|use|run)|never again",
    "ab (?:jetzt|sofort)|jedes mal|immer wenn|nie wieder|künftig",
    "отныне|каждый раз",
  ],
};

const SAVE_PLAN: PresetHint = {
  name: "savePlan",
  patterns: [
    String.raw`roadmap|\bplan(?:s|ning)?\b|milestones`,
    String.raw`\bplan(?:e|en|ung)\b|fahrplan|projektplan|meilenstein`,
    String.raw`план|дорожн\S+ карт`,
  ],
};

/** Each preset's hints. Only the first that fits is given. */
const PRESETS: Record<Config["prompt"]["presets"][number], PresetHint[]> = {
  "research": [BRAINSTORM, RESEARCH],
  "automate": [AUTOMATE],
  "save-plan": [SAVE_PLAN],
};
