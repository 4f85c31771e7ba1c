// TODO
export {
  ASK_FOR_JSON,
  type CheckerFinding,
  type CheckerVerdict,
  type Finding,
  findingLine,
  type RulebookResult,
  runChecker,
} from "./checker.ts";
export { endsInPointer, hasGenericName, hasPlaceholder } from "./examples.ts";
export { followImports, isLoadable } from "./follow_imports.ts";
export { isAbsent } from "./importer.ts";
export {
  AGENTS_FOLDER,
  AUTO_LOADED_RULES,
  CODEX_INSTRUCTIONS,
  CODEX_SKILLS,
  COMMANDS,
  instructionFolders,
  instructionPlaces,
  isAgentsFile,
  isAutoLoaded,
  isHiddenIn,
  isInstruction,
  isKnownToClaude,
  isNestedSkill,
  isReadOnDemand,
  isReservedSkillName,
  OTHER_AGENTS_SKILLS,
  PI_SKILLS,
  type Role,
  roleOf,
  ROOT_INSTRUCTIONS,
  rootFilesAndRuleFolders,
  skillNameOf,
  SKILLS,
} from "./instruction_files.ts";
export { listInstructions, readImports } from "./list_instructions.ts";
export type { Skill } from "./parse_skill.ts";
export type { Import } from "./resolve_import.ts";
export { suggestSkills } from "./suggest_skills.ts";
