// Parses YAML within limits, and without throwing on a syntax error. This is the only module that imports js-yaml.
import {
  constructFromEvents,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  loadAll,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { isFields } from "../system/mod.ts";

/** A parsed document, or what is wrong with it and in which line (from 1). */
export type YamlResult = { value: unknown; error?: undefined } | { error: string; line: number };

const LIMITS = { maxAliases: 100, maxDepth: 50 };

interface YamlOptions {
  /** Allow a key to appear twice. */
  lastKeyWins?: boolean;
  /** Numbers and the like stay text, as they were written. */
  scalarsAsText?: boolean;
}

/** Parses one YAML document. The value of an empty document is `undefined`. */
export function parseYaml(source: string, options: YamlOptions = {}): YamlResult {
  const schema = options.scalarsAsText ? { schema: FAILSAFE_SCHEMA } : {};
  try {
    const all = loadAll(source, { ...LIMITS, ...schema, json: options.lastKeyWins ?? false });
    const documents = all.filter((document) => document !== null);
    return documents.length > 1 ? { error: "more than one document", line: 1 } : { value: documents[0] };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { error: error.reason, line: (error.mark?.line ?? 0) + 1 };
  }
}

/** The line above must not end in a comment, which would swallow the bracket. */
const LINE_FEED_AFTER_NO_COMMENT = String.raw`\n(?<! #.*\n)`;
const BRACKET_ALONE = String.raw`([\]}])(?=[ \t]*\n)`;
const OUTDENTED_CLOSER = new RegExp(LINE_FEED_AFTER_NO_COMMENT + BRACKET_ALONE, "g");

/**
 * YAML requires the closing bracket of a multi-line list to be indented, but Obsidian's parser does not. This moves
 * such a bracket to the end of the line above. Everything else keeps its offset and its line.
 */
export function asObsidianReadsIt(yaml: string): string {
  return yaml.replace(OUTDENTED_CLOSER, "$1\n");
}

/** A key or value, and where it is written, without its quotes. */
export interface YamlScalar {
  value: string;
  start: number;
  end: number;
}

/** Every scalar of a valid document; nothing for an invalid one. */
export function yamlScalars(source: string): YamlScalar[] {
  try {
    const events = parseEvents(source, LIMITS);
    constructFromEvents(events, { source, ...LIMITS });
    return events.flatMap((event) =>
      event.type === EVENT_ID.SCALAR
        ? [{ value: getScalarValue(source, event), start: event.valueStart, end: event.valueEnd }]
        : []
    );
  } catch (error) {
    if (error instanceof YAMLException) return [];
    throw error;
  }
}

/** Whether Obsidian would open this parsed YAML as a base. An empty file counts as a new base. */
export function hasShapeOfBase(value: unknown): boolean {
  if (!isFields(value)) return value === undefined;
  const views = value.views ?? [];
  return Array.isArray(views) && views.every(isFields);
}
