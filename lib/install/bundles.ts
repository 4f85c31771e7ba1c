import { REGISTRARS } from "../agents/registrars.ts";
import { CHECKER, HOOKS } from "../protocol/manifest.ts";
import { applyChange } from "../system/apply_together.ts";
import { ifPresent, look } from "../system/look.ts";
import { fingerprint } from "../text/fingerprint.ts";
import { walk } from "../vault/walk.ts";
import { bundleInParts, PARTS_FOLDER } from "./bundle_in_parts.ts";
import { bundle, type Bundles, CHECKOUT } from "./run_bundler.ts";

/** What install puts into a vault: the bundles that a built `vault-hooks` has beside it, or those of the checkout. */
export function loadBundles(): Bundles {
  const built = ifPresent(() => Deno.readTextFileSync(new URL("./bundles.json", import.meta.url)));
  return built ? JSON.parse(built) : bundlesOfCheckout();
}

/** Bundling takes seconds, so the result is kept until the source changes. */
function bundlesOfCheckout(): Bundles {
  const path = `${CHECKOUT}/.cache/bundles.json`;
  const source = fingerprintOfSource();
  const kept = look(() => JSON.parse(Deno.readTextFileSync(path)));
  if (kept.kind === "found" && kept.value.source === source) return kept.value.bundles;

  const ofAgents = Object.values(REGISTRARS).flatMap((registrar) => registrar.scripts);
  const whole = bundle([`hooks/${CHECKER.name}.ts`, ...ofAgents]);
  const bundles = Object.assign(whole, ...HOOKS.map((hook) => bundleInParts(hook.name)));
  // The checkout may be read-only.
  look(() => applyChange({ path, text: JSON.stringify({ source, bundles }) }, new Date()));
  return bundles;
}

function fingerprintOfSource(): string {
  const code = ["hooks", "lib"].flatMap((top) => walk(`${CHECKOUT}/${top}`).files.map((file) => `${top}/${file}`));
  const texts = [...code, "deno.json", "deno.lock"].map((file) => file + Deno.readTextFileSync(`${CHECKOUT}/${file}`));
  return fingerprint(Deno.version.deno + texts.sort().join());
}

/** The names of a hook's bundles: its parts, if it has any, and then its script. */
export function bundlesOfHook(bundles: Bundles, hook: string): string[] {
  return [...Object.keys(bundles).filter((name) => name.startsWith(`${PARTS_FOLDER}/${hook}/`)), hook];
}
