const PART_OF_A_NAME = /[\p{L}\p{N}_-]/u;

/** Whether a text has the name other than as the end of a longer one. */
export function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!PART_OF_A_NAME.test(text.charAt(at - 1))) return true;
  }
  return false;
}
