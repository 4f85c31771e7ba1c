// The rulebook's checks. Each takes the `Instructions` and returns problems, and none depends on another.
// files.ts has the simple checks of whole files and is the place to start. links.ts and imports.ts check what the files
// point to, skills.ts checks Claude Code's skills, and codex.ts checks vaults that serve Codex too.
export { checkAgentsMd, checkCodex } from "./codex.ts";
export { checkApproval, checkDuplicates, checkFileNames, checkFrontmatter, checkOrphans, checkSize } from "./files.ts";
export { checkImports } from "./imports.ts";
export { checkInstructionLinks } from "./links.ts";
export { checkAgentSkills, checkSkills } from "./skills.ts";
