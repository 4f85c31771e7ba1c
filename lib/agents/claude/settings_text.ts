// Reads and edits the hooks in a settings file's text, leaving every other byte as it is.
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";
import type { Messages } from "../../messages/en.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import { appendToList, hasSiblings, type JsonPath, removeEntry } from "../../text/splice_json.ts";

const handlerSchema = v.looseObject({ command: v.string(), args: v.optional(v.array(v.string()), []) });

/** An entry of a group's `hooks` list. */
export type Handler = v.InferOutput<typeof handlerSchema>;

/** A handler with the event and matcher that it stands under. */
export interface Registration {
  event: string;
  matcher?: string;
  handler: Handler;
}

/** A registration, and the way to it: `hooks`, the event, the group's position, `hooks`, its own position. */
type PlacedRegistration = Registration & { place: JsonPath };

/** Parses settings as strictly as the client does. The error names the line, and quotes nothing from the file. */
export function parseSettings(text: string, path: string): Node {
  function mistakeAt(offset: number, describe: (say: Messages["install"]["settings"]) => string): LocalizedError {
    const line = text.slice(0, offset).split("\n").length;
    return new LocalizedError(({ install }) => install.badSettings(path, line, describe(install.settings)));
  }

  const errors: ParseError[] = [];
  // A blank in place of the byte order mark keeps the offsets true.
  const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
  if (errors.length > 0) throw mistakeAt(errors[0].offset, (say) => say.notJson(printParseErrorCode(errors[0].error)));
  if (tree?.type !== "object") throw mistakeAt(0, (say) => say.notAnObject);

  const [hooks, again] = propertiesOf(tree).filter(({ key }) => key === "hooks").map(({ value }) => value);
  if (again) throw mistakeAt(again.offset, (say) => say.hooksTwice);
  if (hooks && hooks.type !== "object") throw mistakeAt(hooks.offset, (say) => say.hooksNotAnObject);
  for (const { key, value } of propertiesOf(hooks)) {
    if (value.type !== "array") throw mistakeAt(value.offset, (say) => say.eventNotAList(key));
  }
  return tree;
}

/** The command handlers of a settings file. */
export function handlersIn(text: string, path: string): PlacedRegistration[] {
  if (text.trim() === "") return [];
  const found: PlacedRegistration[] = [];
  for (const { key: event, value: groups } of propertiesOf(findNodeAtLocation(parseSettings(text, path), ["hooks"]))) {
    for (const [groupIndex, group] of (groups.children ?? []).entries()) {
      const matcher = findNodeAtLocation(group, ["matcher"])?.value;
      for (const [index, node] of (findNodeAtLocation(group, ["hooks"])?.children ?? []).entries()) {
        const parsed = v.safeParse(handlerSchema, JSON.parse(text.slice(node.offset, node.offset + node.length)));
        const place = ["hooks", event, groupIndex, "hooks", index];
        if (parsed.success) found.push({ event, matcher, handler: parsed.output, place });
      }
    }
  }
  return found;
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
  const stale: PlacedRegistration[] = [];
  for (const found of handlersIn(original, path).filter(({ handler }) => isOurs(handler))) {
    const index = missing.findIndex((registration) => sameRegistration(registration, found));
    if (index >= 0) missing.splice(index, 1);
    else stale.push(found);
  }

  let text = original.trim() === "" && missing.length > 0 ? "{}\n" : original;
  for (const { event, matcher, handler } of missing) {
    text = appendToList(text, parseSettings(text, path), ["hooks", event], { matcher, hooks: [handler] });
  }
  // From the last to the first, so that the places stay true.
  for (const { place } of stale.reverse()) text = removeHandler(text, parseSettings(text, path), place);
  return text;
}

/** Removes a handler, and with it the group, the event and the `hooks` key that it was the last of. */
function removeHandler(text: string, tree: Node, place: JsonPath): string {
  const group = place.slice(0, 3);
  const event = place.slice(0, 2);
  const innermostWithSiblings = [place, group, event].find((path) => hasSiblings(tree, path));
  return removeEntry(text, tree, innermostWithSiblings ?? ["hooks"]);
}

function propertiesOf(object: Node | undefined): { key: string; value: Node }[] {
  return (object?.children ?? []).map((property) => {
    const [key, value] = property.children ?? [];
    return { key: key.value, value };
  });
}
