const SPINNER_FRAMES = [
  String.raw`\u2800-\u28FF`, // Braille patterns
  String.raw`\u2722-\u273F`, // stars and flowers
  String.raw`\u2596-\u259F`, // quadrants
  String.raw`\u25CB-\u25F7`, // circles
  String.raw`\u{1F311}-\u{1F318}`, // phases of the moon
  String.raw`\u{1F550}-\u{1F567}`, // clock faces
  String.raw`·*⏺⏳⌛|/\\\-`,
].join("");
/** One to three dots that come and go. A longer row shows progress, and a dot before a digit is a number's. */
const WAITING_DOTS = String.raw`(?<!\.)\.{1,3}(?![.\d])`;
const SPINNER = new RegExp(`[${SPINNER_FRAMES}]|${WAITING_DOTS}`, "gu");

/** `9:59` or `10:00:01`. */
const CLOCK_TIME = String.raw`\b\d{1,2}:\d\d(?::\d\d)?\b`;
const TIME_UNIT = "ms|s|m|h|min|se[ck]|seconds?|Sekunden?|minute[sn]?|Minuten?";
/** `1.2s` or `1m 2s`. */
const DURATION = String.raw`\b(?:\d+(?:\.\d+)? ?(?:${TIME_UNIT})\b ?)+`;
const TIMER = new RegExp(`${CLOCK_TIME}|${DURATION}`, "g");

/** A pane's text without what moves though nothing happens: spinners and timers. A counter of steps stays. */
export function steadyText(text: string): string {
  return text.replace(SPINNER, "").replace(TIMER, "~").replace(/\s+/g, "");
}
