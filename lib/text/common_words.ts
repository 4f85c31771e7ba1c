// Words that mean something, but too little to tell one request from another.

const FILLERS = wordSet([
  // English
  "make get want need use like give tell know look go see keep remind remember",
  "one another many last way thing earlier ago",
  // German
  "weißt wissen erinnerst brauche möchte gib zeig",
  "letzte letztes letzten",
]);

const CHORES = wordSet([
  // English
  "write writing create creating add rename change update edit fix",
  "new note notes file files folder folders vault",
  // German
  "schreib schreibe erstell erstelle ändere",
  "neue neuen neuer neues notiz notizen datei dateien ordner",
]);

/** Whether a word belongs to any request, and says nothing of its subject. */
export function isFiller(word: string): boolean {
  return FILLERS.has(word);
}

/** Whether a word is about everyday work in any vault. Two texts that share only such words are not about the same. */
export function isChore(word: string): boolean {
  return CHORES.has(word) || FILLERS.has(word);
}

function wordSet(lines: string[]): Set<string> {
  return new Set(lines.join(" ").split(" "));
}
