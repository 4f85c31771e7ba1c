// TODO
export { briefing, describeSurvey, halfDoneMove, usefulCommands } from "./briefing.ts";
export { survey } from "./survey.ts";
