// TODO
export { checkAgentsMd, checkCodex } from "./codex.ts";
export { checkApproval, checkDuplicates, checkFileNames, checkFrontmatter, checkOrphans, checkSize } from "./files.ts";
export { checkImports } from "./imports.ts";
export { checkInstructionLinks } from "./links.ts";
export { checkAgentSkills, checkSkills } from "./skills.ts";
