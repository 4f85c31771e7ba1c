import { joinReplies, type Reply } from "../protocol/reply.ts";
import { withReasons } from "../system/look.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isVisible } from "../vault/vault_path.ts";
import type { ChangedFile } from "./changed_file.ts";
import { linkDamage } from "./link_damage.ts";
import { readChanges } from "./read_changes.ts";
import { type Caller, repairOffer } from "./repair_offer.ts";
import { reportLinkDamage } from "./report_link_damage.ts";
import { reportNewFaults } from "./report_new_faults.ts";

/** Tells the agent which links and files its changes have broken. What was broken before stays out of it. */
export function checkFiles(vault: Vault, allChanges: ChangedFile[], caller: Caller): Reply {
  const changes = allChanges.filter((change) => isVisible(change.path) || isVisible(change.from ?? change.path));
  if (changes.length === 0) return {};

  const changed = readChanges(vault, changes);
  const damage = vault.config.links.after_edit === "off" ? undefined : linkDamage(vault, changed);
  const repair = damage && repairOffer(vault, changed, damage, caller);
  const unchecked = withReasons(changed.unreadable, vault.messages);
  return joinReplies([
    reportNewFaults(vault, changed),
    damage ? reportLinkDamage(vault, damage, repair) : {},
    { notices: unchecked.map(({ path, reason }) => vault.messages.afterChange.noteNotChecked(path, reason)) },
  ]);
}
