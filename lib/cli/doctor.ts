import { diagnose, type Diagnosis } from "../doctor/diagnose.ts";
import { chooseSetup } from "../install/choose_setup.ts";
import { describeNeeds } from "../install/grants.ts";
import type { Setup } from "../install/setup.ts";
import type { Messages } from "../messages/en.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { nativePath } from "../system/native_path.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { openVault } from "../vault/open_vault.ts";
import { type CommonOptions, type ExitCode, installFolder } from "./command.ts";

const MAX_PROBLEM_LENGTH = 1000;

/** Runs every registered hook of ours, and says what is wrong and what to do about it. */
export async function doctor(options: CommonOptions): Promise<ExitCode> {
  const vault = await openVault(installFolder(options));
  const { messages } = vault;
  let setup: Setup;
  try {
    setup = await chooseSetup(vault.root);
  } catch (error) {
    print(messages.doctor.problem(reasonOf(error, messages)));
    return 1;
  }

  const diagnosis = await diagnose(vault, setup);
  const problems = diagnosis.problems.map((problem) => oneLine(messages.doctor.problem(problem), MAX_PROBLEM_LENGTH));
  print([
    messages.doctor.vaultLine(nativePath(setup.root), setup.scope),
    "",
    ...hookTable(diagnosis, messages),
    ...diagnosis.remarks,
    ...problems.length > 0 ? problems : [messages.doctor.allIsWell],
  ].join("\n"));
  return problems.length > 0 ? 1 : 0;
}

function hookTable(diagnosis: Diagnosis, messages: Messages): string[] {
  const say = messages.doctor;
  const rows = diagnosis.hooks.flatMap(({ hook, works, milliseconds }) =>
    hook.members.map(({ name }) => [
      name,
      works ? say.works : say.fails,
      `${milliseconds} ms`,
      describeNeeds(hook.needs, messages),
    ])
  );
  return rows.length > 0 ? [...table([say.columns, ...rows]), ""] : [];
}
