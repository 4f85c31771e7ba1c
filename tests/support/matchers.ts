// Which of the registered hooks Claude Code starts for an event.

/** A matcher of plain names is a list. Any other is a regular expression. */
function fitsMatcher(matcher, subject) {
  if (!matcher || subject === undefined) return true;
  return /^[\w|]+$/.test(matcher) ? matcher.split("|").includes(subject) : new RegExp(matcher).test(subject);
}

/** The handlers that the client starts for an event: those that it waits for or, with `inBackground`, the others. */
export function dueHandlers(registrations, event, { inBackground = false } = {}) {
  return registrations
    .filter((registration) => registration.event === event.hook_event_name)
    .filter(({ matcher }) => fitsMatcher(matcher, event.tool_name ?? event.source))
    .map(({ handler }) => handler)
    .filter((handler) => Boolean(handler.asyncRewake) === inBackground);
}

/** A handler's program and arguments, for a client that was started in `project`. */
export function wordsOfHandler(handler, project) {
  return [handler.command, ...handler.args].map((word) => word.replaceAll("${CLAUDE_PROJECT_DIR}", () => project));
}

/** Names the event that a test's fields plainly stand for. */
export function withEventName(hookName, fields) {
  if (fields.hook_event_name) return fields;
  if ("prompt" in fields) return { hook_event_name: "UserPromptSubmit", ...fields };
  if ("tool_name" in fields) return { hook_event_name: hookName === "guard" ? "PreToolUse" : "PostToolUse", ...fields };
  return { hook_event_name: "SessionStart", source: "startup", ...fields };
}
