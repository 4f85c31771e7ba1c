import * as v from "valibot";
import { whyUnreadable } from "../../system/look.ts";
import { APP_SETTINGS, readSettings } from "../../vault/obsidian_settings.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { Drafts } from "./drafts.ts";
import { MentionFinder } from "./mention_finder.ts";
import { type MovePlan, refusal } from "./move_plan.ts";
import { type LinkFormat, pathRule } from "./path_rule.ts";
import type { Relocation } from "./relocation.ts";

const settingsSchema = v.object({
  newLinkFormat: v.nullish(v.picklist(["shortest", "relative", "absolute"]), "shortest"),
});

/** Plans the links' part of a move or a repair. It writes nothing, and throws unless every link can keep its target. */
export function planMove(vault: Vault, relocation: Relocation): Omit<MovePlan, "renames"> {
  const drafts = new Drafts(vault, relocation.files);
  const rule = pathRule(relocation, linkFormat(vault));
  const finder = new MentionFinder(vault, relocation, rule);
  drafts.applyRule(rule, (file, text) => finder.searchNoteOrCanvas(file, text));
  drafts.followHeadings();
  finder.searchOtherFiles();

  const moved = relocation.files.filter((file) => file.oldPath !== file.newPath);
  return {
    moved: moved.map((file) => ({ from: file.oldPath, to: file.newPath })),
    rewrites: drafts.rewrites(),
    mentions: finder.mentions(),
    unreadable: drafts.unreadable(),
  };
}

function linkFormat(vault: Vault): LinkFormat {
  const settings = readSettings(vault, APP_SETTINGS, settingsSchema);
  if (settings.kind === "unreadable") {
    throw refusal((say, messages) => say.noLinkFormat(APP_SETTINGS, whyUnreadable(settings.error, messages)));
  }
  return settings.kind === "found" ? settings.value.newLinkFormat : "shortest";
}
