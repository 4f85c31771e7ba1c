import { look } from "./look.ts";
import { basename, resolvePath } from "./paths.ts";

/** A path with its symbolic links resolved, as far as it can be followed. The rest stays as it is spelled. */
export function realPath(path: string): string {
  const real = look(() => Deno.realPathSync(path));
  if (real.kind === "found") return resolvePath(path, real.value);

  const parent = resolvePath(path, "..");
  const isRoot = parent === path || path.endsWith("/");
  return isRoot ? path : resolvePath(realPath(parent), basename(path));
}
