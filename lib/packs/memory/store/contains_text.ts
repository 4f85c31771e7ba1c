/** Whether one text is part of another, white space aside: a client joins and wraps a text differently each time. */
export function containsText(whole: string, part: string): boolean {
  return withoutSpace(whole).includes(withoutSpace(part));
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}
