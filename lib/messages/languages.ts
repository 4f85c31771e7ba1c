import { de } from "./de.ts";
import { en, type Messages } from "./en.ts";

/** The values of the config's `language`. */
export const LANGUAGES = ["en", "de"] as const;
export type MessageLanguage = typeof LANGUAGES[number];

/** The catalogue of each language. */
export const CATALOGUES: Record<MessageLanguage, Messages> = { en, de };
