import type { Config } from "../../config/config_schema.ts";
import { matchesWhen } from "../../config/matches_when.ts";
import type { Vault } from "../../vault/open_vault.ts";

type Preset = Config["prompt"]["presets"][number];

/** Each preset's hints: the pattern, then the English and the German wording. The first that fits is given. */
const PRESETS: Record<Preset, [string, string, string][]> = {
  "research": [
    [
      String.raw`brainstorm|\bideas?\b|what if|\bideen?\b|was wäre|идеи|мозговой штурм|что если`,
      "This reads as a brainstorm: offer several different ideas first, and research only what the user picks.",
      "Das klingt nach Brainstorming: Biete erst verschiedene Ideen an und recherchiere nur, was der Nutzer wählt.",
    ],
    [
      String
        .raw`\bresearch|find out|look up|\b(?:sources|evidence)\b|recherch|herausfinden|finde heraus|quellen|исследу|выясни|источник`,
      "This reads as a research question: search the vault first, then sources, and cite them.",
      "Das klingt nach einer Recherchefrage: Suche erst im Vault, dann in Quellen, und nenne sie.",
    ],
  ],
  "automate": [[
    String
      .raw`from now on|every time|whenever|always (?:do|use|run)|never again|ab (?:jetzt|sofort)|jedes mal|immer wenn|nie wieder|künftig|отныне|каждый раз`,
    "This sounds like a lasting decision: offer to make it a hook (must always happen), a skill (a procedure) or a tool.",
    "Das klingt nach einer dauerhaften Entscheidung: Biete an, daraus einen Hook, einen Skill oder ein Werkzeug zu machen.",
  ]],
  "save-plan": [[
    String.raw`roadmap|\bplan(?:s|ning|e|en|ung)?\b|milestones|fahrplan|projektplan|meilenstein|план|дорожн\S+ карт`,
    "If this results in a plan or roadmap, save it as a note, so that it outlasts the conversation.",
    "Wenn dabei ein Plan oder eine Roadmap entsteht, speichere das als Notiz, damit es das Gespräch überdauert.",
  ]],
};

/** The hints that a prompt calls for: the user's own, then the presets'. */
export function hintsFor({ config, say }: Vault, prompt: string): string[] {
  const fits = (text: string) => matchesWhen({ text }, { text: prompt });
  return [
    ...config.prompt.hints.filter(({ text }) => fits(text)).map((hint) => hint.say),
    ...config.prompt.presets.flatMap((preset) => {
      const hint = PRESETS[preset].find(([text]) => fits(text));
      return hint ? say(hint[1], hint[2]) : [];
    }),
  ];
}
