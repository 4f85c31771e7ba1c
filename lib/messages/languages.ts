/** The values of the config's `language`. */
export const LANGUAGES = ["en", "de"] as const;
export type MessageLanguage = typeof LANGUAGES[number];
