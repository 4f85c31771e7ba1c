import type { Messages } from "../en/mod.ts";

export default {
  depth: (most) => `er ist tiefer als ${most} Ebenen verschachtelt`,
  commands: (most) => `er enthält mehr als ${most} Befehle`,
  characters: (most) => `er ist länger als ${most} Zeichen`,
  paths: (most) => `er ändert mehr als ${most} Pfade`,
} satisfies Messages["shell"];
