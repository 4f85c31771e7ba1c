import { joinReplies, type Reply } from "../protocol/mod.ts";
import type { Vault } from "../vault/mod.ts";
import type { ChangedFile } from "./changed_file.ts";
import { checkFiles } from "./check_files.ts";
import { orNotice } from "./or_notice.ts";
import type { Caller } from "./repair_offer.ts";
import { rulebookAfterChanges } from "./rulebook_after_change.ts";

/**
 * Runs all checks on the files that the history saw change. If the link and file checks throw, the rulebook's findings
 * are still reported.
 */
export async function checkChanges(
  vault: Vault,
  changes: ChangedFile[],
  caller: Caller,
  checker: string | undefined,
): Promise<Reply> {
  const paths = changes.flatMap(({ path, from }) => from === undefined ? [path] : [path, from]);
  return joinReplies(
    await Promise.all([
      rulebookAfterChanges(vault, paths, checker),
      orNotice(vault, () => checkFiles(vault, changes, caller)),
    ]),
  );
}
