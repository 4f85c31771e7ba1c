// Detects stalls: panes whose text has stopped changing. Pure: the time is passed in.
import type { Messages } from "../../messages/mod.ts";
import { quoteForSh } from "../../shell/mod.ts";
import { fingerprint, redact, type Section } from "../../text/mod.ts";
import type { SeenPane } from "./panes.ts";

/** What is remembered of a pane in which an agent runs. It is stored as JSON, so do not rename fields. */
export interface TrackedPane {
  key: string;
  session: string;
  /** The fingerprint of the pane's {@link steadyText}. */
  print: string;
  /** When the text last changed. */
  since: number;
  stalled: boolean;
  /** The report of the stall, until it has been delivered. */
  alert?: Section;
}

/** An alert must fit the output budget whole: the budget cuts from the end, which is where a waiting dialog is. */
const ALERT_LINES = 16;
const ALERT_LINE_LENGTH = 160;

const NEEDS_NO_QUOTES = /^[\w%./-]+$/;
const NEITHER_BLANK_NOR_BORDER = /[^\s─━═]/;
const WIDE_GAP = /\s{3,}/g;

/**
 * Updates the tracked panes after a poll. A stalled pane gets one alert, and the next only after its text has changed.
 */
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

/** The alerts that have not been delivered yet. */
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
/** One to three animated dots. A longer row of dots shows progress, and a dot before a digit is part of a number. */
const WAITING_DOTS = String.raw`(?<!\.)\.{1,3}(?![.\d])`;
const SPINNER = new RegExp(`[${SPINNER_FRAMES}]|${WAITING_DOTS}`, "gu");

/** `9:59` or `10:00:01`. */
const CLOCK_TIME = String.raw`\b\d{1,2}:\d\d(?::\d\d)?\b`;
const TIME_UNIT = "ms|s|m|h|min|se[ck]|seconds?|Sekunden?|minute[sn]?|Minuten?";
/** `1.2s` or `1m 2s`. */
const DURATION = String.raw`\b(?:\d+(?:\.\d+)? ?(?:${TIME_UNIT})\b ?)+`;
const TIMER = new RegExp(`${CLOCK_TIME}|${DURATION}`, "g");

/** Removes spinners and timers, which move even when nothing happens. A step counter like "3 of 8" is kept. */
export function steadyText(text: string): string {
  return text.replace(SPINNER, "").replace(TIMER, "~").replace(/\s+/g, "");
}
