import type { CodeProject } from "../../links/code_project.ts";
import { asWritten } from "../../links/describe_dead_link.ts";
import type { LinkResolver } from "../../links/link_resolver.ts";
import type { Heading } from "../../markdown/anchors.ts";
import { headingFinder, headingKey } from "../../markdown/match_anchors.ts";
import type { Link } from "../../markdown/scan_links.ts";
import { splitTarget, writtenPath } from "../../markdown/split_target.ts";
import { webAnchorsOf } from "../../markdown/web_anchors.ts";
import { refusal } from "./move_plan.ts";
import type { PlacedFile } from "./relocation.ts";
import type { Respeller } from "./respeller.ts";

/** The headings of a note before and after some of them got a new text. */
export interface HeadingChange {
  before: Heading[];
  after: Heading[];
}

/** What would end a link, or change its meaning. Headings are compared without these, so a link can leave them out. */
const BREAKS_FRAGMENT = /(?:[#|^[\]\\]|%%|\s)+/g;

/** Keeps each link with its heading. `changes` and `resolve` go by the paths after the move. */
export function headingRespeller(
  changes: Map<string, HeadingChange>,
  resolve: LinkResolver,
  project: CodeProject,
): Respeller {
  const respellers = new Map([...changes].map(([path, change]) => [path, fragmentRespeller(change)]));

  function newFragment(link: Link, file: PlacedFile): string[] {
    const { path, fragment } = splitTarget(link);
    const respell = fragment.length > 0 ? respellers.get(resolve(path, file.newPath) ?? "") : undefined;
    const respelled = respell
      ? respell(fragment, link.style === "markdown" && project.isReadOnTheWeb(file.newPath))
      : fragment;
    if (!respelled) throw refusal((say) => say.cannotKeepHeading(file.presentPath, asWritten(link)));
    return respelled;
  }
  const isFragmentOf = (link: Link, fragment: string[]) => splitTarget(link).fragment.join("#") === fragment.join("#");

  return {
    edit(link, file) {
      const fragment = newFragment(link, file);
      return isFragmentOf(link, fragment) ? undefined : { fragment };
    },
    keepsTarget: (before, after, file) =>
      writtenPath(before) === writtenPath(after) && isFragmentOf(after, newFragment(before, file)),
  };
}

/** Makes a function that gives the fragment which finds the same heading as before, or undefined if none does. */
function fragmentRespeller(
  { before, after }: HeadingChange,
): (fragment: string[], isForTheWeb: boolean) => string[] | undefined {
  const findBefore = headingFinder(before);
  const findAfter = headingFinder(after);
  const renamed = before.flatMap(({ text }, index) =>
    text === after[index].text ? [] : [{ oldText: text, newText: after[index].text }]
  );
  const newParts = new Map(
    renamed.map(({ oldText, newText }) => [headingKey(oldText), newText.replace(BREAKS_FRAGMENT, " ").trim()]),
  );
  const newWebAnchors = webAnchorsOf(after);
  const newWebAnchorOf = new Map(webAnchorsOf(before).map((anchor, position) => [anchor, newWebAnchors[position]]));

  return (fragment, isForTheWeb) => {
    const webAnchor = isForTheWeb ? newWebAnchorOf.get(fragment.join("#")) : undefined;
    if (webAnchor) return [webAnchor];
    const position = fragment[fragment.length - 1].startsWith("^") ? undefined : findBefore(fragment);
    if (position === undefined) return fragment;

    const respelled = fragment.map((part) => newParts.get(headingKey(part)) ?? part);
    // The old text may be that of a second heading, which has kept it.
    return [respelled, fragment].find((candidate) => findAfter(candidate) === position);
  };
}
