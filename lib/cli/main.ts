// The `vault-hooks` command. Each command's code is loaded only when it runs.
import { Command, CommanderError, Option } from "commander";
import project from "../../deno.json" with { type: "json" };
import { AGENTS, PACKS, SCOPES } from "../protocol/manifest.ts";
import { reasonOf } from "../system/files.ts";
import { print } from "../system/stdio.ts";
import type { ExitCode } from "./command.ts";

const program = new Command("vault-hooks")
  .description("Sandboxed Claude Code hooks for an Obsidian vault.")
  .version(project.version)
  .option("--vault <dir>", "the vault (default: the one around the working folder)")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

/** Adds a command whose function takes all options, then the positional arguments. */
function command<Options>(
  parent: Command,
  usage: string,
  description: string,
  load: () => Promise<(options: Options, ...words: string[]) => ExitCode | Promise<ExitCode>>,
): Command {
  const added = parent.command(usage).description(description);
  return added.action(async () => {
    Deno.exitCode = await (await load())(added.optsWithGlobals() as Options, ...added.args);
  });
}

const addToList = (more: string, list = "") => `${list},${more}`;
const JSON_FLAG = ["--json", "print JSON"] as const;
const STATE_FLAG = ["--state <dir>", "the vault's state folder (default: in the user data directory)"] as const;
const DRY_RUN_FLAG = ["--dry-run", "show the changes and write nothing"] as const;

command(program, "status", "show what needs attention", async () => (await import("./status.ts")).status)
  .option(...JSON_FLAG);
command(program, "linkcheck", "list dead links", async () => (await import("./linkcheck.ts")).linkcheck)
  .option("--all", "list every link to a target that many share")
  .option("--alle", "the same as --all")
  .option(...JSON_FLAG);
command(program, "rulebook", "check the instruction layer", async () => (await import("./rulebook.ts")).rulebook)
  .option(...JSON_FLAG);

command(
  program,
  "explain <command...>",
  "show what the guard says to a command, without running it",
  async () => (await import("./explain.ts")).explain,
)
  .addOption(new Option("--shell <shell>", "its language (default: by its look)").choices(["bash", "powershell"]))
  .option(...JSON_FLAG);
command(program, "install", "install or upgrade the hooks", async () => (await import("./install.ts")).install)
  .option("--with <packs>", `packs to add, with commas, or all: ${PACKS.slice(1).join(", ")}`, addToList)
  .option("--without <packs>", "packs to remove", addToList)
  .addOption(new Option("--scope <scope>", "whose settings get the hooks (at first: local)").choices(SCOPES))
  .addOption(new Option("--agent <agent>", "the agent to add (at first: claude)").choices(AGENTS))
  .option("--checker <command>", "your own rulebook checker, or builtin")
  .option(...STATE_FLAG)
  .addOption(new Option("--language <language>", "the language of messages").choices(["en", "de"]))
  .option("--compiled", "register the executables of `deno task compile`")
  .option("--no-compiled", "go back to scripts")
  .option(...DRY_RUN_FLAG);
command(program, "uninstall", "remove the hooks", async () => (await import("./uninstall.ts")).uninstall)
  .addOption(new Option("--agent <agent>", "remove them from this agent only").choices(AGENTS))
  .option(...DRY_RUN_FLAG);
command(program, "doctor", "prove that the hooks are alive", async () => (await import("./doctor.ts")).doctor);

command(
  program,
  "stats",
  "show how the router, rules and gates have fared",
  async () => (await import("./stats.ts")).stats,
)
  .option(...STATE_FLAG).option(...JSON_FLAG);
command(program, "watch", "report agents that stall in tmux", async () => (await import("./watch.ts")).watch)
  .option("--once", "look twice, list the panes and end")
  .option("--socket <name>", "the tmux server, as for tmux -L")
  .option("--skip <session...>", "sessions to leave out")
  .option("--interval <seconds>", "the time between two looks")
  .option(...STATE_FLAG).option(...JSON_FLAG);

const memory = program.command("memory").description("search and manage stored conversations").option(...STATE_FLAG)
  .option(...JSON_FLAG);
const commands = () => import("./memory.ts");
command(memory, "search <query...>", "find sessions and learnings", async () => (await commands()).search)
  .option("--limit <count>", "the most hits", "5");
command(memory, "list", "show sessions and learnings at a glance", async () => (await commands()).list);
command(memory, "show <id>", "print a session or a learning", async () => (await commands()).show);
command(memory, "learn <text...>", "store a fact", async () => (await commands()).learn)
  .option("--category <name>", "its kind", "note")
  .option("--confidence <number>", "from 0 to 1", "1");
command(memory, "forget [id]", "erase a session or a learning for good", async () => (await commands()).forget)
  .option("--before <date>", "erase all before this day (YYYY-MM-DD)");
command(
  memory,
  "export [dir]",
  "write Markdown notes (default: into ./Memory)",
  async () => (await commands()).exportAll,
);
command(
  memory,
  "import <paths...>",
  "take in transcripts, as files or folders",
  async () => (await commands()).importAll,
);
command(memory, "serve", "serve the memory over MCP on stdio", async () => (await commands()).serve)
  .option("--tool-prefix <prefix>", "what the tools' names start with", "memory");

try {
  await program.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0); // As in `linkcheck | head`.
  if (!(error instanceof CommanderError)) print(`vault-hooks: ${reasonOf(error)}`, Deno.stderr);
  Deno.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : 2);
}
