import { findNodeAtLocation } from "jsonc-parser";
import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { SCOPES } from "../../protocol/install_record.ts";
import type { Inspection, RegistrationRequest } from "../../protocol/registrar.ts";
import { currentText } from "../../system/file_change.ts";
import { displayPath } from "../../system/native_path.ts";
import { compareRegistrations } from "../common/compare_registrations.ts";
import { servesVault } from "../common/serves_vault.ts";
import { handlersIn, parseSettings, type Registration } from "../common/settings_text.ts";
import { distinctScopes, settingsFile } from "./folders.ts";
import { registrationsFor } from "./registrations.ts";

/** Compares our hooks in the settings with what this version would register. It runs nothing. */
export function inspectSettings(request: RegistrationRequest, messages: Messages): Inspection {
  const { site } = request;
  const problems: string[] = [];
  const found: Registration[] = [];
  let disabledIn: string | undefined;
  // The most specific scope decides on `disableAllHooks`, so it comes last.
  for (const scope of distinctScopes(site).toReversed()) {
    const path = settingsFile(site.root, scope);
    const shownPath = displayPath(site.root, path);
    try {
      const text = currentText(path) ?? "";
      if (text.trim() === "") continue;
      found.push(
        ...handlersIn(text, shownPath).filter(({ handler }) =>
          servesVault(handler, site, { inUsersFile: scope === "user" })
        ),
      );
      const disabled = findNodeAtLocation(parseSettings(text, shownPath), ["disableAllHooks"]);
      if (disabled) disabledIn = disabled.value === true ? shownPath : undefined;
    } catch (error) {
      problems.push(reasonOf(error, messages));
    }
  }
  if (disabledIn) problems.push(messages.doctor.hooksDisabled("disableAllHooks", disabledIn));

  const wanted = SCOPES.flatMap((scope) => registrationsFor(scope, request));
  return {
    ...compareRegistrations(found, wanted, ({ command, args = [] }) => ({ command, args }), messages),
    staleFiles: [],
    problems,
  };
}
