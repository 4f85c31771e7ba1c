import { onlyReads } from "../../lib/shell/only_reads.ts";
import { readLine } from "../../lib/shell/read_line.ts";
import { testRows } from "../support/rows.ts";

const inDialect = (dialect) => (line) => onlyReads(dialect, line, readLine(dialect, line, "/vault").commands);
const rows = (expected, lines) => lines.map((line) => [line, line, expected]);

testRows("onlyReads() in Bash", inDialect("bash"), [
  ...rows(true, [
    "ls -la && cat a.md | head -5",
    "git status --short 2>/dev/null",
    "find . -name '*.md' | xargs grep -l 'a.b(c'",
    "sed -n 1,20p a.md",
    "/usr/bin/ls Inbox/sort",
    "ls 2>&1 | sort -k 2 | uniq -c",
  ]),
  ...rows(false, [
    "python3 tidy.py",
    "ls > list.md",
    "ls >& list.md",
    "sort -o a.md a.md",
    "uniq a.md b.md",
    "find . -fprint list.md",
    "find . -exec ./fix {} +",
    "git diff --output=a.md",
    "git stash",
    "sed -n 1p -i a.md",
    "sed -n 'w b.md' a.md",
    "cat $(./make)",
    "robocopy",
    "./scripts/sort",
    "ls && bin/test.sh",
    "sort --out=a a",
  ]),
]);

testRows("onlyReads() in PowerShell", inDialect("powershell"), [
  ...rows(true, ["gci Inbox | select -First 3", "Get-Content a.md"]),
  ...rows(false, ["(gi a.md).MoveTo('b.md')", "echo 1; [IO.File]::Move('a.md', 'b.md')", "gci | Remove-Item"]),
]);
