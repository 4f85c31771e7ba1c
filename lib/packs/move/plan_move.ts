import * as v from "valibot";
import { codeProject } from "../../links/code_project.ts";
import { whyUnreadable } from "../../system/look.ts";
import { APP_SETTINGS, readSettings } from "../../vault/obsidian_settings.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { MentionFinder } from "./mention_finder.ts";
import { type MovePlan, refusal } from "./move_plan.ts";
import { NewTexts } from "./new_texts.ts";
import { oldPathPatterns } from "./old_path_patterns.ts";
import { type LinkFormat, pathRespeller } from "./path_respeller.ts";
import type { Relocation } from "./relocation.ts";

const settingsSchema = v.object({
  newLinkFormat: v.nullish(v.picklist(["shortest", "relative", "absolute"]), "shortest"),
});

/** Plans the links' part of a move or a repair. It writes nothing, and throws unless every link can keep its target. */
export function planMove(vault: Vault, relocation: Relocation): Omit<MovePlan, "renames"> {
  const texts = new NewTexts(vault, relocation.files);
  const respeller = pathRespeller(relocation, linkFormat(vault), codeProject(vault));
  const patterns = oldPathPatterns(relocation.moves, new Set(relocation.files.map((file) => file.oldPath)));
  const finder = new MentionFinder(vault, relocation, patterns);
  texts.respell(respeller, (file, text) => finder.searchNoteOrCanvas(file, text, respeller));
  texts.followHeadings();
  finder.searchOtherFiles();

  const moved = relocation.files.filter((file) => file.oldPath !== file.newPath);
  return {
    moved: moved.map((file) => ({ from: file.oldPath, to: file.newPath })),
    rewrites: texts.rewrites(),
    mentions: finder.mentions(),
    unreadable: texts.unreadable(),
  };
}

function linkFormat(vault: Vault): LinkFormat {
  const settings = readSettings(vault, APP_SETTINGS, settingsSchema);
  if (settings.kind === "unreadable") {
    throw refusal((say, messages) => say.noLinkFormat(APP_SETTINGS, whyUnreadable(settings.error, messages)));
  }
  return settings.kind === "found" ? settings.value.newLinkFormat : "shortest";
}
