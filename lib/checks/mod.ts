// TODO
export { fromHistory } from "./changed_file.ts";
export { checkCall } from "./check_call.ts";
export { checkVault } from "./check_vault.ts";
export { describeFinding } from "./files/mod.ts";
export { linkDamage } from "./link_damage.ts";
export { orNotice } from "./or_notice.ts";
export { mayChangeFiles, mayDoHarm } from "./prefilter.ts";
export { readChanges } from "./read_changes.ts";
export { repairOffer } from "./repair_offer.ts";
export { reportLinkDamage } from "./report_link_damage.ts";
export { probeChecker, rulebookAfterChanges } from "./rulebook_after_change.ts";
export { rulebookAfterCommand } from "./rulebook_after_command.ts";
