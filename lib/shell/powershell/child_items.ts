import { DEEP, isPattern, lastName, someOf, STAR, withWildcards } from "../words.ts";
import type { BoundParameters } from "./bind_parameters.ts";

const FILE_NAME = /.\.\w{1,5}$/;

/** What `Get-ChildItem` lists for some paths, as patterns. */
export function childItems(paths: string[], { named, positional }: BoundParameters): string[] {
  // -Filter is the position after the path.
  const filters = (named.get("include") ?? named.get("filter") ?? positional[0])?.map(withWildcards);
  const depth = named.has("recurse") ? DEEP : "";
  const patterns = paths.flatMap((path) => {
    const children = childrenOf(path, depth, filters);
    // -Name gives names without their folder, so the next command looks for them in the working folder.
    return named.has("name") && path !== "." ? someOf(children.map((child) => depth + lastName(child))) : children;
  });
  return named.has("exclude") || named.has("directory") ? someOf(patterns) : patterns;
}

function childrenOf(path: string, depth: string, filters?: string[]): string[] {
  const name = lastName(path);

  // A wildcard in the last name is a filter on the folder before it, so -Recurse applies it at every depth.
  if (isPattern(name)) {
    const folder = path.slice(0, path.lastIndexOf(name));
    return (filters ?? [name]).map((filter) => folder + depth + filter);
  }

  // A file is listed as itself.
  if (FILE_NAME.test(name)) return [path];
  return (filters ?? [STAR]).map((filter) => `${path}/${depth}${filter}`);
}
