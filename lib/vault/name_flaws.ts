// Names of files and folders that break links, or that Windows does not allow.

import type { Messages } from "../messages/mod.ts";

/** Returns a clause that says what is wrong with the name of a file or folder. */
type NameFlaw = (say: Messages["check"]) => string;

const BREAKS_LINKS = /[#^[\]|]/;
const REFUSED_BY_WINDOWS = /[<>:"\\|?*\p{Cc}]/u;
/** Windows reserves these names with any extension, too. */
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com[1-9]|lpt[1-9])(?: *\.|$)/i;
const DROPPED_BY_WINDOWS = /[. ]$/;

/** Why a name cannot be used in a link. Undefined if it can. */
export function flawInLinks(name: string): NameFlaw | undefined {
  const character = BREAKS_LINKS.exec(name)?.[0];
  return character === undefined ? undefined : (say) => say.nameBreaksLinks(character);
}

/** Why Windows does not allow a name. Undefined if it does. Checked everywhere, since vaults get synced to Windows. */
export function flawOnWindows(name: string): NameFlaw | undefined {
  const character = REFUSED_BY_WINDOWS.exec(name)?.[0];
  if (character !== undefined) {
    return (say) => say.nameHasCharacter(character < " " ? JSON.stringify(character) : character);
  }
  if (WINDOWS_DEVICE.test(name)) return (say) => say.nameIsDevice;
  return DROPPED_BY_WINDOWS.test(name) ? (say) => say.nameEndsBadly : undefined;
}
