import { de } from "./de/mod.ts";
import { en, type Messages } from "./en/mod.ts";
import type { MessageLanguage } from "./languages.ts";

/** The catalogue of each language. */
export const CATALOGUES: Record<MessageLanguage, Messages> = { en, de };
