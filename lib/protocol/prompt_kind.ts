const MACHINE =
  /^\s*(?:<(?:task-notification|system-reminder|local-command-|bash-(?:input|stdout)|teammate-message)|\[vault-hooks\])/;
const SLASH = /^\s*\/[\w:.-]+(?:\s|$)/;
const ASSENT = new Set(
  ("y yes yeah yep yup no nope ok okay k sure fine good great nice perfect right cool thanks thank you thx please " +
    "continue proceed go on ahead keep going carry do it that this sounds looks lgtm all and again try " +
    "ja jo nein gut danke bitte weiter mach mache machen weitermachen das es so passt genau los gerne gern klar alles " +
    "super prima dank vielen fahre fort und sehr да нет ок хорошо спасибо продолжай продолжи дальше давай ладно пожалуйста")
    .split(" "),
);

/** A prompt as it was typed. Pi puts a skill's whole text in place of the command that names it. */
export function asTyped(prompt: string): string {
  return prompt.replace(/^<skill name="([^"]+)"[^]*<\/skill>\s*/, "/$1 ");
}

/** What a prompt is: the client's own turn, a slash command, a mere "yes" or "continue", or a request in words. */
export function promptKind(prompt: string): "machine" | "command" | "assent" | "request" {
  if (MACHINE.test(prompt)) return "machine";
  if (SLASH.test(prompt)) return "command";
  const isAssent = prompt.length < 80 &&
    prompt.toLowerCase().split(/[\s.,!?:;-]+/).every((word) => !word || ASSENT.has(word));
  return isAssent ? "assent" : "request";
}
