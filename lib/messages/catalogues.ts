import { de } from "./de.ts";
import { en, type Messages } from "./en.ts";
import type { MessageLanguage } from "./languages.ts";

/** The catalogue of each language. */
export const CATALOGUES: Record<MessageLanguage, Messages> = { en, de };
