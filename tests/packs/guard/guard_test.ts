import { equal, has } from "../../support/assert.ts";
import { ask, guardedVault } from "../../support/guard.ts";
import { CHECKOUT, CONFIG, fixture } from "../../support/scratch.ts";

const vault = await guardedVault({ "build/x.js": "", "node_modules/x/a.md": "" });

async function decides(vault, tool, table, options) {
  for (const [decision, inputs] of Object.entries(table)) {
    for (const input of inputs) {
      equal((await ask(vault, tool, input, options)).decision, decision, JSON.stringify(input));
    }
  }
}

for (
  const { name } of [...Deno.readDirSync(`${CHECKOUT}/fixtures/cases`)].filter(({ name }) => name.startsWith("guard"))
) {
  Deno.test(`the guard decides every case of ${name}`, async () => {
    for (
      const { command, tool, expect } of fixture(`cases/${name}`).trim().split("\n").map((line) => JSON.parse(line))
    ) {
      equal((await ask(vault, tool, command)).decision === "silent" ? "allow" : "stop", expect, command);
    }
  });
}

Deno.test("the guard says what is at stake", async () => {
  has((await ask(vault, "Bash", "rm -rf Projects")).text, "deletes 6 notes in Projects/, linked from 1 other.");
  has(
    (await ask(vault, "Bash", "cd attachments && find . -size +1k -delete")).text,
    "up to 3 notes and 1 file in attachments/**/*",
  );
  has(
    (await ask(await guardedVault({ [CONFIG]: "language: de" }), "Bash", "rm People/*")).text,
    "löscht 3 Notizen in People/*",
  );
});

Deno.test("the guard reads Bash", () =>
  decides(vault, "Bash", {
    deny: [
      ...[
        "rm -rf .",
        "rm -rf *",
        "rm -r ~",
        'rm -rf "$HOME"/*',
        "sudo rm -rf /",
        "rm -rf /*",
        "cd Inbox; rm -rf ..",
        "rm -rf ..",
      ],
      ...[
        "find . -type f -delete",
        'rm -rf "$(pwd)"',
        `rm -rf '${vault.root}'`,
        "dd if=x of=/dev/sda",
        "rm -rf /mnt/c",
      ],
    ],
    ask: [
      ...[
        "rm -rf build",
        `rm -rf '${vault.root}/Inbox'`,
        "rm Inbox/{o1,o2,o3,todo}.md",
        "r''m -r Inbox",
        "\\rm -r Inbox",
      ],
      ...["d=Inbox; rm -r $d", "echo 'rm -r Inbox' | sh", "mv Inbox /tmp", 'for f in Inbox/*.md; do : > "$f"; done'],
      ...["find . -name '*.tmp' -o -name '*.md' -delete", "find . ! -name '*.tmp' -delete", "git checkout Inbox/o1.md"],
      ...[
        `sh -c 'rm -r "$1"' _ Inbox`,
        `node -e "require('fs').rmSync('Inbox', {recursive: true})"`,
        "rm -rf ~/Documents",
      ],
      ...[
        "cd /tmp/x || cd -; rm -r People",
        "rm -rf /tmp/../etc",
        "(cd /tmp); rm -r Inbox",
        "mkdir x; mv Inbox x; rm -r x",
      ],
      ...[`pwsh -enc ${btoa([..."rm Inbox -r"].map((char) => `${char}\0`).join(""))}`, "cmd //c del /s /q *.md"],
      ...[
        "cd /tmp/x; rm -rf *",
        "if a; then d=Inbox; else d=/tmp/x; fi; rm -r $d",
        "rm -rf ../vault.bak",
        "mv Inbox tmp && rm -rf tmp",
      ],
      ...["trap 'rm -r Inbox' EXIT", "git checkout -B main origin/main", "git branch -f main HEAD~3"],
      `echo ${"$(".repeat(500)}x${")".repeat(500)}`,
    ],
    silent: [
      ...[
        "rm -rf node_modules dist",
        "rm -rf Inbox/o1.md",
        "rm Inbox",
        "find . -name .DS_Store -delete",
        'rm "$f"',
        "rm *.tmp",
      ],
      ...[
        't=$(mktemp -d); cp -r Inbox "$t"; rm -rf "$t"',
        "cd /tmp/x && rm -rf *",
        "find /tmp/x -name '*.md' | xargs rm",
      ],
      ...[
        "cd /tmp/x || exit; rm -rf *",
        "set -e; cd /tmp/x; rm -rf *",
        "mkdir /tmp/x; cd /tmp/x; rm -rf *",
        "cd /tmp/x; rm -r out2",
      ],
      ...[
        "mv Inbox/*.md Archive/",
        "git restore --staged .",
        "git branch -d x",
        "rm --help",
        "mkdir x; rm -r x",
        "",
        "constructor",
      ],
    ],
  }));

Deno.test("the guard reads PowerShell", () =>
  decides(vault, "PowerShell", {
    deny: [
      "rm C:\\ -Recurse",
      "Remove-Item $HOME -r",
      "gci | ri -r",
      "Format-Volume -DriveLetter D",
      "ri $PWD -Recurse",
    ],
    ask: [
      ...[
        "gci Inbox -Filter *.md | ? Length -lt 9 | ri",
        "gci Inbox | % { $_.Delete() }",
        "del 'Inbox\\*.md'",
        "ri Inbox –Recurse",
      ],
      ...[
        "foreach ($f in gci Inbox)\n{\n  ri $f.FullName\n}",
        "$p = @{Path='Inbox'; Recurse=$true}; ri @p",
        "ri Inbox -r -WhatIf:$false",
      ],
      ...[
        '"$(ri Inbox -r)"',
        "[IO.Directory]::Delete('Inbox', $true)",
        "iex 'git reset --hard'",
        "& git clean -fd",
        "ri `\n -r Inbox",
      ],
      ...[
        "ri /tmp/x, People -r",
        "ri -r (Join-Path . People)",
        "if (Test-Path Inbox) { rd Inbox -rec }",
        "gc list.txt | ri",
      ],
    ],
    silent: [
      ...[
        "ri Inbox\\o1.md -Force",
        'ri "$env:TEMP\\x" -r',
        "gci Inbox | ri -wh",
        "<# ri Inbox -r #> ls # ri Inbox -r",
        "ri Env:\\X",
      ],
      ...[
        "'it''s; ri Inbox -r'",
        '"a `" ; ri Inbox -r"',
        '@"\nri Inbox -r\n"@ | Out-File Inbox\\a.md',
        "ri -LiteralPath 'Inbox\\[x].md'",
      ],
    ],
  }));

Deno.test("the guard knows a Windows vault in every spelling", async () => {
  const windows = { ...vault, root: "D:/Claude", realRoot: "D:/Claude" };
  const options = {
    cwd: "D:\\Claude\\Inbox",
    env: { USERPROFILE: "C:\\Users\\u", TEMP: "C:\\Users\\u\\AppData\\Local\\Temp" },
  };
  await decides(
    windows,
    "Bash",
    { deny: ["rm -rf /d/claude", "rm -rf 'd:\\CLAUDE\\'"], ask: ["rm -rf /d/Claude-alt"] },
    options,
  );
  await decides(
    windows,
    "PowerShell",
    { deny: ["ri .. -r", "ri ~ -r", "ri \\ -r"], silent: ["ri $env:temp\\x\\* -r"] },
    options,
  );
});

Deno.test("a home folder within a temp folder is no scratch", () =>
  decides(vault, "Bash", { ask: ["rm -rf ~/Documents"] }, { env: { HOME: "/tmp/home" } }));

Deno.test("no exception covers the hooks' own files", async () => {
  const lax = await guardedVault({ [CONFIG]: "guard: { exceptions: [{ tool: [Bash, Write] }] }" });
  await decides(lax, "Bash", { ask: [`echo > ${CONFIG}`], silent: ["git reset --hard"] });
  await decides(lax, "Write", { ask: [{ file_path: CONFIG }] });
});

Deno.test("the guard asks before the hooks' own files change", async () => {
  const files = [
    CONFIG,
    ".vault-tools\\Session-Hooks\\guard.mjs",
    `${vault.root}/.claude/settings.local.json`,
    "/home/u/.claude/settings.json",
  ];
  await decides(vault, "Write", {
    ask: files.map((file_path) => ({ file_path })),
    silent: [".vault-tools/mine.py", ".claude/skills/a/SKILL.md", "a.md"].map((file_path) => ({ file_path })),
  });
  await decides(vault, "Bash", {
    ask: [
      `echo x >> ${CONFIG}`,
      `sed -i s/a/b/ ${CONFIG}`,
      "cp settings.json .claude/",
      "mv .vault-tools x",
      "vault-hooks uninstall",
      `python3 -c "open('${CONFIG}','w')"`,
    ],
    silent: [
      `cat ${CONFIG}`,
      `cp ${CONFIG} /tmp/x`,
      "cp a.md .claude/",
      "vault-hooks doctor",
      "mkdir -p .claude/skills",
    ],
  });
});

Deno.test("policies are off until the config turns them on", async () => {
  const strict = await guardedVault({
    "Home.md": "",
    [CONFIG]: `guard:
      root_files: [README.md]
      ask_installs: true
      search_advice: true
      forbid: [{ command: sleep, reason: It blocks, instead: a background task }, { command: git push }]
      exceptions: [{ path: Archive }, { text: "^git clean -fd Templates$" }, { text: "^rm -rf \\\\.$" }]`,
  });
  const table = {
    deny: ["echo x > new.md", "cp Inbox/o1.md .", "cp Inbox/*.md .", "ls && timeout 9 sleep 1", "git -C x push"],
    ask: ["sudo apt-get -y install x", "python3 -m pip install x", "npm i"],
  };
  await decides(vault, "Bash", { silent: Object.values(table).flat() });
  await decides(strict, "Bash", table);
  await decides(strict, "Bash", {
    deny: ["rm -rf ."],
    ask: ["git clean -fd Templates; git clean -fd", "rm -r Archive People"],
    silent: [
      "echo sleep > Home.md",
      "touch readme.md Inbox/x.md",
      "npm test",
      "git stash push",
      "mv Projects Projekte",
      "rm -r Archive",
      "git clean -fd Templates",
    ],
  });
  has((await ask(strict, "PowerShell", "Start-Sleep 1")).text, "It blocks", "a background task");
  has((await ask(strict, "Bash", "grep -rn x .")).text, "whole vault");
  equal(await ask(strict, "Bash", "grep -rn x Inbox"), { decision: "silent", text: "" });
  const confined = await guardedVault({ [CONFIG]: "guard: { edit_only: Inbox }" });
  await decides(confined, "Edit", {
    deny: [{ file_path: "Inbox-alt/a.md" }, { file_path: "/etc/x" }],
    silent: [{ file_path: "inbox/a.md" }],
  });
  await decides(confined, "Bash", {
    deny: ["echo x > People/l1.md"],
    silent: ["ls 2>/dev/null > /tmp/x", "cp People/l1.md Inbox"],
  });
});

Deno.test("reading a file is none of the guard's business", async () => {
  equal(await ask(vault, "Read", { file_path: CONFIG }), { decision: "silent", text: "" });
});
