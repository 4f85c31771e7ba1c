// `deno run -A tests/bench/router_quality.ts PROJECT PROMPTS.json`: how well the router picks among a project's skills.
import { readSkills } from "../../lib/instructions/read_skills.ts";
import { route } from "../../lib/instructions/route.ts";
import { openVault } from "../../lib/vault/open_vault.ts";

const [project, prompts] = Deno.args;
const skills = readSkills(await openVault(project), [".claude/skills"], []);
const { related, unrelated } = JSON.parse(Deno.readTextFileSync(prompts));
const share = (list, test) => `${(100 * list.filter(test).length / list.length).toFixed(0)}% of ${list.length}`;
console.log(
  `right skill among three: ${
    share(related, ({ prompt, skill }) => route(skills, prompt).some(({ name }) => name === skill))
  };`,
  `silent on unrelated: ${share(unrelated, (prompt) => route(skills, prompt).length === 0)}`,
);
