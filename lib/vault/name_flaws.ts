import type { Messages } from "../messages/en.ts";

/** What is wrong with the name of a file or folder, as a clause. */
type NameFlaw = (say: Messages["check"]) => string;

const BREAKS_LINKS = /[#^[\]|]/;
const REFUSED_BY_WINDOWS = /[<>:"\\|?*\p{Cc}]/u;
/** With any extension, too. */
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com[1-9]|lpt[1-9])(?: *\.|$)/i;
const DROPPED_BY_WINDOWS = /[. ]$/;

/** Why a link cannot hold a name, if it cannot. */
export function flawInLinks(name: string): NameFlaw | undefined {
  const character = BREAKS_LINKS.exec(name)?.[0];
  return character === undefined ? undefined : (say) => say.nameBreaksLinks(character);
}

/** Why Windows cannot hold a name, if it cannot. A vault is synced to it sooner or later. */
export function flawOnWindows(name: string): NameFlaw | undefined {
  const character = REFUSED_BY_WINDOWS.exec(name)?.[0];
  if (character !== undefined) {
    return (say) => say.nameHasCharacter(character < " " ? JSON.stringify(character) : character);
  }
  if (WINDOWS_DEVICE.test(name)) return (say) => say.nameIsDevice;
  return DROPPED_BY_WINDOWS.test(name) ? (say) => say.nameEndsBadly : undefined;
}
