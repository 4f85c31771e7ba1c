import { reasonOf } from "../messages/localized_error.ts";
import { joinReplies, type Reply } from "../protocol/reply.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { ChangedFile } from "./changed_file.ts";
import { linksAfterChanges } from "./links_after_change.ts";
import { rulebookAfterChanges } from "./rulebook_after_change.ts";

/** Runs every check on files that are known to have changed. One that fails says so, and the others go on. */
export async function checkChanges(vault: Vault, changes: ChangedFile[], checker: string | undefined): Promise<Reply> {
  const paths = changes.flatMap(({ path, from }) => from === undefined ? [path] : [path, from]);
  return joinReplies(
    await Promise.all([
      rulebookAfterChanges(vault, paths, checker),
      linksAfterChanges(vault, changes).catch((error) => ({
        notices: [vault.messages.afterChange.linkCheckFailed(reasonOf(error, vault.messages))],
      })),
    ]),
  );
}
