/** Searching the notes. */
export default {
  related: "Notes in the vault that this prompt may be about:",
  paused: "No notes are indexed or named until the config's section notes is mended, since it says which are private.",
  notAllIndexed: (count: number) => `Notes that are not indexed yet: ${count}. The next session goes on with them.`,
  noHits: "No note fits.",
  notSearched: (path: string, reason: string) => `${path} was not searched: ${reason}`,
  noSuchNote: (name: string) => `the vault has no note ${name}`,
  backlinks: (count: number, note: string) => `${count} ${count === 1 ? "line links" : "lines link"} to ${note}.`,
};
