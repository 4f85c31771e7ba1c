import { quoteForSh } from "../../lib/shell/words.ts";
import { effectsIn, testTable } from "../support/shell.ts";

const python = (script) => `python3 -c ${quoteForSh(script)}`;
const node = (script) => `node -e ${quoteForSh(script)}`;

testTable("inline scripts", effectsIn("bash"), [
  ["rmtree takes a folder", python("shutil.rmtree(Path('a'))"), ["delete a (recursive)"]],
  ["os.remove takes a file", python("os.remove(r'a')"), ["delete a"]],
  ["a list's remove does not", python("names.remove('a')"), []],
  ["a computed path is unknown", python("os.remove('a' + b)"), ["delete …"]],
  ["in a loop it may be many", python("for a in b: os.remove(a)"), ["delete ‹…›"]],
  ["a call in a string does not count", python("print('os.remove(a)')"), []],
  ["nor does one in a comment", python("# os.remove(a)"), []],
  ["open reads", python("open('a'); print('w')"), []],
  ["open with a mode writes", python("open('a', 'w')"), ["write a"]],
  ["a subprocess is followed", python("subprocess.run(['rm', '-r', 'a'])"), ["delete a (recursive)"]],
  ["rmSync heeds its option", node("fs.rmSync('a', { recursive: true })"), ["delete a (recursive)"]],
  ["writeFileSync writes", node("fs.writeFileSync('a', b)"), ["write a"]],
  ["Perl needs no parentheses", `perl -e 'unlink glob "*"'`, ["delete ‹…›"]],
  ["a script may be the input", "python3 - <<E\nos.remove('a')\nE", ["delete a"]],
  ["a script file leaves the input alone", "python3 b.py <<E\nos.remove('a')\nE", []],
]);
