import { resolvePath } from "../system/paths.ts";
import { argument } from "../system/stdio.ts";

/** The state folder that a hook was started with. */
export function stateFolder(): string {
  const folder = argument("state");
  if (!folder) throw new Error("it was started without --state DIR");
  return resolvePath(Deno.cwd(), folder);
}
