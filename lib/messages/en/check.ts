import { counted } from "../grammar.ts";

const notList = (name: string) =>
  `${name} is a list of texts in this vault, and holds something else; a link needs quotes`;

/** What the file checks find. */
export default {
  frontmatterBroken: (cause: string) =>
    `the frontmatter is not valid YAML (${cause}), so Obsidian reads no property; most often a value lacks quotes`,
  frontmatterNotClosed: "the frontmatter has no closing ---, so Obsidian shows it as text",
  frontmatterNoProperties: "the frontmatter is a list or a text, and not lines of name: value",
  wrongType: {
    text: (name: string) => `${name} is a text in this vault, and holds a list or a mapping; a link needs quotes`,
    multitext: notList,
    aliases: notList,
    tags: (name: string) => `${name} is a list of tags; give each tag an item of its own`,
    number: (name: string) => `${name} is a number in this vault; write only the number, without quotes`,
    checkbox: (name: string) => `${name} is a checkbox in this vault; write true or false`,
    date: (name: string) => `${name} is a date in this vault; write a day as YYYY-MM-DD`,
    datetime: (name: string) => `${name} is a date and time in this vault; write it as YYYY-MM-DDTHH:MM`,
  },
  canvasBroken: "not valid JSON, so Obsidian cannot open the canvas",
  canvasMisshapen: "a canvas is an object whose nodes and edges are lists",
  canvasLacksId: "a node or an edge has no text as its id",
  canvasRepeatsId: (id: string) => `the id "${id}" is used twice`,
  looseEdge: (id: string, end: string, node: string) => `the edge "${id}" is loose: its ${end} "${node}" names no node`,
  baseBroken: (cause: string) => `not valid YAML (${cause}), so Obsidian cannot open the base`,
  baseMisshapen: "a base is a mapping whose views are a list of mappings",
  conflictMarker: "a merge has left its conflict markers here",
  nameBreaksLinks: (character: string) => `a link cannot hold the ${character} in this name`,
  nameHasCharacter: (character: string) => `Windows cannot hold the ${character} in this name`,
  nameIsDevice: "Windows keeps this name for a device",
  nameEndsBadly: "Windows cannot hold a name that ends in a dot or a blank",
  sameButForCase: (other: string) =>
    `differs from ${other} only in letter case or Unicode form; Windows and macOS take them for one`,
  totals: (findings: number, files: number) =>
    `${counted(findings, "finding", "findings")} in ${counted(files, "file", "files")}`,
};
