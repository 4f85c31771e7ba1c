// The syntax tree of a PowerShell script.
/** Statements in their order. */
export type Script = Pipeline[];

/** Commands or expressions joined by `|`. */
export interface Pipeline {
  /** The variable, or the key of a hashtable, that takes the result. */
  assignsTo?: string;
  /** The assignment is `+=`. */
  appends?: boolean;
  elements: Term[][];
}

/** A word, a `{ block }`, or one of the operators `,` `&` `>` `>>`. A bare word starts with no quote or sigil. */
export type Term =
  | { kind: "word"; parts: Part[]; isBare: boolean }
  | { kind: "block"; body: Script }
  | { kind: "operator"; text: string };

/** A piece of a word: text, a variable, a subexpression, a `[type]`, or a member of what stands before it. */
export type Part =
  | { kind: "text"; text: string }
  | { kind: "variable"; name: string }
  | { kind: "subexpression"; body: Script }
  | { kind: "type"; name: string }
  | { kind: "member"; name: string; args: Script };

/** The text of an operator, or of a bare word that is nothing but text. Empty for any other term. */
export function plainText(term: Term | undefined): string {
  if (term?.kind === "operator") return term.text;
  if (term?.kind !== "word" || !term.isBare || term.parts.length !== 1) return "";

  const [part] = term.parts;
  return part.kind === "text" ? part.text : "";
}
