import type { Bundles } from "../../install/bundles.ts";
import { BACKUPS, piFolder, vaultId } from "../../install/places.ts";
import { PROJECT, registrationsOf } from "../../install/registrations.ts";
import type { Setup } from "../../install/setup.ts";
import { SCOPES } from "../../protocol/manifest.ts";
import type { Change } from "../../system/file_change.ts";
import type { Registration } from "../claude/settings_text.ts";

/** The hooks that Pi runs: those shared through the vault, and those of this machine. */
export function piHooks(setup: Setup): { shared: Registration[]; own: Registration[] } {
  const [local, shared, user] = SCOPES.map((scope) => setup.agents.includes("pi") ? registrationsOf(scope, setup) : []);
  const confined = local.map(({ handler, ...rest }) => ({
    ...rest,
    handler: { ...handler, args: [...handler.args, "--started-in", PROJECT] },
  }));
  return { shared, own: [...confined, ...user] };
}

/**
 * The extension's files. Pi skips a project's extensions in silence until it is trusted, and in a subfolder, so all but
 * the shared hooks go to the user's extensions and keep to their vault themselves.
 */
export function piFiles(setup: Setup, bundles: Bundles): Change[] {
  const { shared, own } = piHooks(setup);
  const textFor = (hooks: Registration[]) =>
    hooks.length === 0 ? undefined : [
      "// Written by `vault-hooks install`, which overwrites it.",
      bundles.bridge.replace(/export\{([\w$]+) as bridge\};\s*$/, "export default $1(["),
      ...hooks.map((hook) => `${JSON.stringify(hook)},`),
      "]);\n",
    ].join("\n");
  const inUserFolder = (root: string) => `${piFolder()}/extensions/vault-hooks-${vaultId(root)}.ts`;
  return [
    { path: `${setup.root}/.pi/extensions/vault-hooks.ts`, text: textFor(shared) },
    { path: inUserFolder(setup.realRoot), text: textFor(own), backups: `${piFolder()}/${BACKUPS}` },
    ...setup.movedFrom ? [{ path: inUserFolder(setup.movedFrom) }] : [],
  ];
}
