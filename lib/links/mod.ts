// Resolves a vault's links and finds the dead ones. Start with link_index.ts, which puts the other files together:
// link_resolver.ts finds the file that a path means, file_cache.ts reads that file's anchors, and link_check.ts judges
// a single link. code_project.ts makes exceptions for Markdown in code repositories.
export { type CodeProject, codeProject } from "./code_project.ts";
export { parseFile } from "./file_cache.ts";
export { asWritten, type DeadLink, describeDeadLink, describeLink } from "./link_check.ts";
export {
  checkLinks,
  isLikelyMistake,
  type LinkIndex,
  linkIndex,
  type LinkInFile,
  linkReader,
  linksNaming,
  mayNamePattern,
} from "./link_index.ts";
export { candidateFinder, joinClamped, type LinkResolver, linkResolver } from "./link_resolver.ts";
