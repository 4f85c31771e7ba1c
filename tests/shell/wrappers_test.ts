import { effectsIn, testTable } from "../support/shell.ts";

const encode = (script) => btoa([...script].map((character) => `${character}\0`).join(""));

testTable("wrappers", effectsIn("bash"), [
  ["an option's value is no command", "sudo -u root rm a", ["delete a"]],
  ["they can be stacked", "nohup nice -n 5 rm a", ["delete a"]],
  ["timeout has an operand of its own", "timeout 5 rm a", ["delete a"]],
  ["assignments come before the command", "env A=1 rm a", ["delete a"]],
  ["env -C changes the folder for one command", "env -C a rm b; rm c", ["delete a/b", "delete c"]],
  ["command -v runs nothing", "command -v rm a", []],
]);

testTable("inner shells", effectsIn("bash"), [
  ["sh -c runs its script", "sh -c 'rm a'", ["delete a"]],
  ["its parameters start at $0", `sh -c 'rm "$1"' a b`, ["delete b"]],
  ["a wildcard survives the way in", `sh -c 'rm "$@"' _ *.md`, ["delete ‹*.md›"]],
  ["a script may come down a pipe", "echo 'rm a' | bash", ["delete a"]],
  ["a script file leaves the input alone", "echo 'rm a' | bash b.sh", []],
  ["-n only checks syntax", "bash -n -c 'rm a'", []],
  ["an inner shell keeps its cd", "sh -c 'cd a'; rm b", ["delete b"]],
  ["eval does not", "eval cd a; rm b", ["delete a/b"]],
  ["trap runs its script", "trap 'rm a' EXIT", ["delete a"]],
  ["watch runs its command", "watch -n 1 rm a", ["delete a"]],
  ["su -c runs its script", "su root -c 'rm a'", ["delete a"]],
  ["git submodule foreach runs its script", "git submodule foreach --recursive 'rm a'", ["delete a"]],
  ["pwsh skips its options", "pwsh -ep Bypass -Command 'ri a -r'", ["delete a (recursive)"]],
  ["pwsh decodes -EncodedCommand", `pwsh -enc ${encode("ri a -r")}`, ["delete a (recursive)"]],
  ["pwsh -File is not looked into", "pwsh -File ri a", []],
  ["cmd //c keeps a word with blanks", "cmd //c rd /s 'a b'", ["delete a b (recursive)"]],
]);
