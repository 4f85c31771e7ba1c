/** Runs a program on this terminal, and throws if it fails. */
export function run(command: string, args: string[], cwd?: string): void {
  const { success } = new Deno.Command(command, { args, cwd, stdout: "inherit", stderr: "inherit" }).outputSync();
  if (!success) throw new Error(`${command} ${args[0]} failed`);
}

/** The folder that `deno task` was called from. The task itself runs in the checkout. */
export function callersFolder(): string {
  return Deno.env.get("INIT_CWD") ?? Deno.cwd();
}
