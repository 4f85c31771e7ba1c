// TODO
export {
  type Anchors,
  anchorTest,
  type Heading,
  headingFinder,
  headingKey,
  headingTextRange,
  readAnchors,
  webAnchorsOf,
  webAnchorTest,
} from "./anchors.ts";
export { canvasLinks, itemsAt, parseCanvas, textAt, valueAt } from "./canvas.ts";
export { editLinks, inSource, type LinkEdit } from "./edit_links.ts";
export { fieldOf, type Properties, readClientFrontmatter, readProperties, textOf } from "./frontmatter.ts";
export { otherDestinations, readLinks } from "./links.ts";
export { type Note, parseNote } from "./parse_note.ts";
export { hasPlaceholder, parseTemplateYaml } from "./placeholders.ts";
export { HIDDEN, outsideComments, proseOf, stripCode } from "./prose.ts";
export type { Link } from "./scan_links.ts";
export { detached, lineCounter } from "./scanning.ts";
export { type NoteText, splitNote } from "./split_note.ts";
export { decodePercentEscapes, splitTarget, writtenPath, type WrittenTarget } from "./split_target.ts";
export { inlineTags, propertyTags, tagKey } from "./tags.ts";
export { type OpenTask, openTasks } from "./tasks.ts";
export { asObsidianReadsIt, hasShapeOfBase, parseYaml, type YamlResult } from "./yaml.ts";
