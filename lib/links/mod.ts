// TODO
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
