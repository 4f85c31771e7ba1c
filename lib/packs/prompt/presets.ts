import type { Config } from "../../config/config_schema.ts";
import type { Messages } from "../../messages/en.ts";

/** A built-in hint. */
interface PresetHint {
  /** Its entry in the catalogue. */
  name: keyof Messages["prompt"]["hints"];
  /** The prompts that call for it: patterns for English, German and Russian, whatever the config's language. */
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
export const PRESETS: Record<Config["prompt"]["presets"][number], PresetHint[]> = {
  "research": [BRAINSTORM, RESEARCH],
  "automate": [AUTOMATE],
  "save-plan": [SAVE_PLAN],
};
