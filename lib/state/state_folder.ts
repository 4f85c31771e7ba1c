import { argument } from "../protocol/stdio.ts";

import { resolvePath } from "../vault/paths.ts";

/** The state folder that a hook was started with. */
export function stateFolder(): string {
  const folder = argument("state");
  if (!folder) throw new Error("it was started without --state DIR");
  return resolvePath(Deno.cwd(), folder);
}
