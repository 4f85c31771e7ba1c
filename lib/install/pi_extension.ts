import type { Bundles } from "./bundles.ts";
import type { Change } from "./changes.ts";
import { SCOPES } from "./manifest.ts";
import { BACKUPS, piFolder, vaultId } from "./places.ts";
import { PROJECT, registrationsOf } from "./registrations.ts";
import type { Registration } from "./settings_text.ts";
import type { Setup } from "./setup.ts";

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
      bundles.pi_bridge.replace(/export\{([\w$]+) as bridge\};\s*$/, "export default $1(["),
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
