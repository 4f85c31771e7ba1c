// The grants are written out here, and not drawn from the manifest, so that no change to it widens one unseen.
import { hookOf } from "../../lib/protocol/hook_command.ts";
import { equal } from "../support/assert.ts";
import { permissionsIn, permissionsOfChecker } from "../support/install.ts";
import { installed } from "../support/machine.ts";
import { scratch } from "../support/scratch.ts";

const state = scratch("state");
const { pc, root } = await installed({}, "--with", "all", "--scope", "local", "--state", state);

const DENIED = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/config.toml",
  ".claude/vault-hooks-backups",
];
const READS_VAULT = { "allow-read": [root], "deny-read": DENIED.map((path) => `${root}/${path}`) };
const LAUNCHERS = [
  `${root}/.vault-tools/session-hooks/rulebook-checker`,
  `${root}/.vault-tools/session-hooks/rulebook-checker.cmd`,
];

const GRANTS = {
  session_start: READS_VAULT,
  rulebook_after_edit: { ...READS_VAULT, "allow-run": LAUNCHERS },
  links_after_edit: READS_VAULT,
  guard: { ...READS_VAULT, "allow-env": ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"] },
  history: { ...READS_VAULT, "allow-read": [root, state], "allow-write": [state], "allow-run": LAUNCHERS },
  prompt_context: READS_VAULT,
  related_notes: { ...READS_VAULT, "allow-read": [root, state], "allow-write": [state] },
  memory_recall: { ...READS_VAULT, "allow-read": [root, state] },
  memory_capture: {
    ...READS_VAULT,
    "allow-read": [root, state, `${pc.home}/.claude/projects`],
    "allow-write": [state],
  },
  workflow: { ...READS_VAULT, "allow-read": [root, state], "allow-write": [state], "allow-run": [...LAUNCHERS, "git"] },
  watch: {
    ...READS_VAULT,
    "allow-read": [root, state],
    "allow-write": [state],
    "allow-run": ["tmux", "ps"],
    "allow-env": ["TMUX", "TMUX_PANE"],
  },
};

Deno.test("install registers each hook with its grant and no more, for every event", async (t) => {
  const handlers = pc.registered(root).map((registration) => registration.handler);
  await t.step("there are no other hooks", () => {
    equal(new Set(handlers.map((handler) => hookOf(handler).name)), new Set(Object.keys(GRANTS)));
  });
  for (const [name, grant] of Object.entries(GRANTS)) {
    await t.step(name, () => {
      for (const handler of handlers.filter((handler) => hookOf(handler).name === name)) {
        equal(permissionsIn(handler.args), grant);
      }
    });
  }
});

Deno.test("the launcher lets the built-in checker read the vault and no more", () => {
  equal(permissionsOfChecker(root), { "allow-read": ["."], "deny-read": DENIED.map((path) => `./${path}`) });
});
