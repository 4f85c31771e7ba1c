import type { LinkEdit } from "../../markdown/edit_links.ts";
import type { Link } from "../../markdown/scan_links.ts";
import type { PlacedFile } from "./relocation.ts";

/** How one step of a move treats the links of the vault. */
export interface Respeller {
  /** What has to change in a link, if anything. Throws if no change would do. */
  edit(link: Link, file: PlacedFile): LinkEdit | undefined;
  /** Whether a link, as it is read back from the new text, leads where it did. */
  keepsTarget(before: Link, after: Link, file: PlacedFile): boolean;
}
