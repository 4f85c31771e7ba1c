import { describeSurvey, survey } from "../packs/briefing/mod.ts";
import { renderSections } from "../text/mod.ts";
import { commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** Prints the briefing, uncut. Waiting notes are no fault; an item or note that could not be read is. */
export async function status(options: CommonOptions): Promise<ExitCode> {
  const vault = await commandVault(options);
  const now = new Date();
  const found = await survey(vault, now);
  show(options, found, () => renderSections(describeSurvey(vault, now, found)));

  const isIncomplete = found.unreadable.length > 0 || found.items.some((item) => item.error);
  return isIncomplete ? 1 : 0;
}
