import { installed } from "./machine.ts";

/** A vault with the guard installed, and its real hook's answers. Commands are text: nothing runs them. */
export async function installedGuard(files = {}) {
  const setup = await installed({ "Projects/a.md": "", "b.md": "[[a]]", ...files }, "--with", "guard");
  return {
    ...setup,
    bash: (command, options) => setup.hook("guard", { tool_name: "Bash", tool_input: { command } }, options),
    edit: (path) => setup.hook("guard", { tool_name: "Edit", tool_input: { file_path: `${setup.root}/${path}` } }),
    explain: async (command) => JSON.parse((await setup.cli("explain", "--json", command)).stdout),
  };
}
