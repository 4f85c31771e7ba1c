// TODO
export {
  encodeEventWith,
  encodeReply,
  EVENT_NAMES,
  kindOfEvent,
  MCP_MATCHER,
  MCP_PREFIX,
  replyFields,
  startSource,
} from "./hook_format.ts";
export {
  compareRegistrations,
  type FolderVariable,
  joinTriggers,
  lineForPowershell,
  lineForSh,
  readLineForSh,
  servesVault,
} from "./registrations.ts";
export {
  asBeforeInstall,
  type Handler,
  handlersIn,
  parseSettings,
  type Registration,
  withRegistrations,
  type WrittenHandler,
} from "./settings_text.ts";
export { complains, contentBlocks, patchCall, shellCallIn, spokenText } from "./tool_calls.ts";
