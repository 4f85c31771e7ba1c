/** Frontmatter of an agent, and whether the real client loads it. An end-to-end test holds the client to this. */
export const FORMS = Object.entries({
  plain: [true, "description: D"],
  colon: [true, "description: Use when: x"],
  twice: [true, "description: D\ndescription: E"],
  hint: [true, "description: D\nargument-hint: [a] [b]"],
  tabs: [true, "description: D\ntools:\n\t- Read"],
  openlist: [true, "description: D\ntools: [Read, Grep"],
  openquotecolon: [true, 'description: "Use when: x'],
  unknown: [true, "description: D\nmodel: next-year\nflavour: mint"],
  openquote: [false, 'description: "D'],
  innerquotes: [false, 'description: "Say "x" now"'],
  continued: [false, "description: D\nand more"],
  continuedcolon: [false, "description: D\n  more: text"],
  nodescription: [false, "tools: Read"],
}).map(([form, [loads, yaml]]) => ({
  name: `form-${form}`,
  loads,
  text: `---\nname: form-${form}\n${yaml}\n---\nBody\n`,
}));
