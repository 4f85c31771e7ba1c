// From looks at panes to stalls. Pure: the clock is passed in.
import type { Messages } from "../../messages/mod.ts";
import { quoteForSh } from "../../shell/mod.ts";
import { fingerprint, redact, type Section } from "../../text/mod.ts";
import type { SeenPane } from "./panes.ts";

/** What is remembered of a pane in which an agent runs. It is stored as JSON, under these names. */
export interface TrackedPane {
  key: string;
  session: string;
  /** The fingerprint of its steady text. */
  print: string;
  /** Since when its text has been the same. */
  since: number;
  stalled: boolean;
  /** The report of its stall, until someone has had it. */
  alert?: Section;
}

/** The budget drops lines from the end, where the dialog is, so an alert's lines must fit as they are. */
const ALERT_LINES = 16;
const ALERT_LINE_LENGTH = 160;

const NEEDS_NO_QUOTES = /^[\w%./-]+$/;
const NEITHER_BLANK_NOR_BORDER = /[^\s─━═]/;
const WIDE_GAP = /\s{3,}/g;

/** The panes to remember after a look. A stall gets its alert once, and another only after the pane has changed. */
export function track(
  before: TrackedPane[],
  seen: SeenPane[],
  now: number,
  intervalMs: number,
  messages: Messages,
): TrackedPane[] {
  const tracked: TrackedPane[] = [];
  for (const pane of seen) {
    const { key, session, text } = pane;
    if (text === undefined) continue;

    const print = fingerprint(steadyText(text));
    const known = before.find((other) => other.key === key);
    if (known?.print !== print) {
      tracked.push({ key, session, print, since: now, stalled: false });
    } else if (known.stalled || now - known.since < intervalMs) {
      tracked.push({ ...known, session });
    } else {
      tracked.push({ ...known, session, stalled: true, alert: describeStall(pane, now - known.since, messages) });
    }
  }
  return tracked;
}

/** The alerts that nobody has had yet. */
export function alertsOf(panes: TrackedPane[]): Section[] {
  return panes.map((pane) => pane.alert).filter((alert) => alert !== undefined);
}

function describeStall(pane: SeenPane, stalledMs: number, messages: Messages): Section {
  const head = messages.watch.stall(pane.session, Math.round(stalledMs / 1000), commandToAnswer(pane));
  const lines = redact(pane.text ?? "")
    .split("\n")
    .filter((line) => NEITHER_BLANK_NOR_BORDER.test(line))
    .slice(-ALERT_LINES)
    .map((line) => `| ${line.trimEnd().replace(WIDE_GAP, "  ").slice(0, ALERT_LINE_LENGTH)}`);
  return { head, lines };
}

function commandToAnswer({ server, id }: SeenPane): string {
  const words = ["tmux", ...server, "send-keys", "-t", id, "Enter"];
  return words.map((word) => NEEDS_NO_QUOTES.test(word) ? word : quoteForSh(word)).join(" ");
}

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
