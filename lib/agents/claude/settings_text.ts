// Edits the hooks in a settings file's text, leaving every other byte as it is.
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";

const handlerSchema = v.looseObject({ command: v.string(), args: v.optional(v.array(v.string()), []) });

/** An entry of a group's `hooks` list. */
export type Handler = v.InferOutput<typeof handlerSchema>;

/** A handler with the event and matcher that it stands under. */
export interface Registration {
  event: string;
  matcher?: string;
  handler: Handler;
}

type Place = (string | number)[];

/** Parses settings as strictly as the client does. The error names the line, and quotes nothing from the file. */
export function parseSettings(text: string, path: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
  const fail = (offset: number, what: string) =>
    new Error(`${path}, line ${text.slice(0, offset).split("\n").length}: ${what}. Fix it; it was left as it is`);
  if (errors.length > 0) throw fail(errors[0].offset, `not valid JSON (${printParseErrorCode(errors[0].error)})`);
  if (tree?.type !== "object") throw fail(0, "not a JSON object");
  const [hooks, again] = (tree.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key.value === "hooks" ? value : []
  );
  if (again) throw fail(again.offset, `"hooks" stands twice`);
  if (hooks && hooks.type !== "object") throw fail(hooks.offset, `"hooks" is not an object`);
  for (const { children: [key, value] = [] } of hooks?.children ?? []) {
    if (value.type !== "array") throw fail(value.offset, `hooks.${key.value} is not a list`);
  }
  return tree;
}

/** The command handlers of a settings file. */
export function handlersIn(text: string, path: string): (Registration & { place: Place })[] {
  if (text.trim() === "") return [];
  const events = findNodeAtLocation(parseSettings(text, path), ["hooks"])?.children ?? [];
  return events.flatMap(({ children: [key, groups] = [] }) =>
    (groups.children ?? []).flatMap((group, groupIndex) =>
      (findNodeAtLocation(group, ["hooks"])?.children ?? []).flatMap((node, index) => {
        const parsed = v.safeParse(handlerSchema, JSON.parse(text.slice(node.offset, node.offset + node.length)));
        if (!parsed.success) return [];
        const matcher = findNodeAtLocation(group, ["matcher"])?.value;
        return {
          event: key.value,
          matcher,
          handler: parsed.output,
          place: ["hooks", key.value, groupIndex, "hooks", index],
        };
      })
    )
  );
}

/** Whether two registrations say the same. */
export function sameRegistration(a: Registration, b: Registration): boolean {
  return a.event === b.event && a.matcher === b.matcher && isDeepStrictEqual(a.handler, b.handler);
}

/** The text with exactly `wanted` as the handlers that are ours. Those that are right already stay where they are. */
export function withRegistrations(
  original: string,
  path: string,
  wanted: Registration[],
  isOurs: (handler: Handler) => boolean,
): string {
  const missing = [...wanted];
  const stale = handlersIn(original, path).filter((found) => {
    if (!isOurs(found.handler)) return false;
    const index = missing.findIndex((registration) => sameRegistration(registration, found));
    if (index >= 0) missing.splice(index, 1);
    return index < 0;
  });
  let text = original.trim() === "" && missing.length > 0 ? "{}\n" : original;
  for (const { event, matcher, handler } of missing) {
    text = append(text, parseSettings(text, path), ["hooks", event], { matcher, hooks: [handler] });
  }
  for (const { place } of stale.reverse()) text = remove(text, parseSettings(text, path), place);
  return text;
}

// jsonc-parser's own `modify` reformats the lines beside an edit, so these two splice at its offsets instead.

function append(text: string, tree: Node, list: string[], item: unknown): string {
  let depth = list.length;
  while (!findNodeAtLocation(tree, list.slice(0, depth))) depth--;
  const { offset, length, children = [] } = findNodeAtLocation(tree, list.slice(0, depth)) ?? tree;
  const value = depth === list.length
    ? item
    : list.slice(depth + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [item]);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
  const newLine = eol + unit.repeat(depth + 1);
  const key = depth === list.length ? "" : `${JSON.stringify(list[depth])}: `;
  const entry = newLine + key + JSON.stringify(value, null, unit).replaceAll("\n", newLine);
  const last = children.at(-1);
  if (last) return `${text.slice(0, last.offset + last.length)},${entry}${text.slice(last.offset + last.length)}`;
  return text.slice(0, offset + 1) + entry + eol + unit.repeat(depth) + text.slice(offset + length - 1);
}

/** Removes a handler, and with it the group, event and `hooks` key that it was the last of. */
function remove(text: string, tree: Node, place: Place): string {
  const nodeAt = (depth: number) => findNodeAtLocation(tree, place.slice(0, depth)) ?? tree;
  const entryAt = (depth: number) =>
    typeof place[depth - 1] === "string" ? nodeAt(depth).parent ?? tree : nodeAt(depth);
  const entry = entryAt([5, 3, 2].find((depth) => entryAt(depth).parent?.children?.length !== 1) ?? 1);
  const { offset, length, children = [] } = entry.parent ?? tree;
  const [before, after] = [-1, 1].map((step): Node | undefined => children[children.indexOf(entry) + step]);
  const [start, end] = before
    ? [before.offset + before.length, entry.offset + entry.length]
    : after
    ? [entry.offset, after.offset]
    : [offset + 1, offset + length - 1];
  return text.slice(0, start) + text.slice(end);
}
