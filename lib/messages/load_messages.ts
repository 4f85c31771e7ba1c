import { en, type Messages } from "./en/mod.ts";
import type { MessageLanguage } from "./languages.ts";

/** A language's catalogue. English is always at hand, for failures before the config is read. */
export async function loadMessages(language: MessageLanguage): Promise<Messages> {
  return language === "en" ? en : (await import("./catalogues.ts")).CATALOGUES[language];
}
