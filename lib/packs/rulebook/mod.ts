// TODO
export { checkRulebook, rulebookReport } from "./check_rulebook.ts";
