import { folderFrom, homeFolder } from "../../system/environment.ts";

/** Pi's folder for this user. */
export function piFolder(): string {
  return folderFrom("PI_CODING_AGENT_DIR") ?? `${homeFolder()}/.pi/agent`;
}
