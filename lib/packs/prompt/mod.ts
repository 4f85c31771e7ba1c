// TODO
export { promptHook } from "./prompt_context.ts";
