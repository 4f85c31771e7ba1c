import { splitNote } from "../markdown/split_note.ts";
import { ifPresent, type Unreadable } from "../system/look.ts";
import { lowered, wordsOf } from "../text/words.ts";
import { findPath } from "../vault/find_path.ts";
import { staysInside } from "../vault/outgoing.ts";
import { SKILLS } from "./instruction_files.ts";

/** What a skill says of itself. */
export interface Skill {
  name: string;
  /** The description, lowered, less what the skill is not for. */
  about: string;
  notFor: string[];
  /** The start of its text, as written. */
  body: string;
  /** Quoted trigger phrases, as their words apart by blanks. */
  triggers: string[];
  /** Only the user may start it. */
  userOnly: boolean;
}

const BODY = 5000;
/** Enough for any frontmatter, and the start of the text. Skills run to many pages. */
const READ_BYTES = 9000;
const NOT_FOR =
  /(?:\b(?:not (?:for|when|to be used)|(?:do not|don't|never) (?:use|trigger)(?: it| this(?: skill)?)? (?:for|when|if|on|to)|nicht (?:für|bei|verwenden|nutzen))\b|nicht für|не (?:для|использ\S*))((?:(?!, (?:use|but|only|sondern|aber|nur|а) )[^.;\n)])*)/g;
const QUOTED =
  /["„“«]([^"„“”«»\n]{3,100})["“”»]|(?<![a-z])['‘]((?:[^'‘’\n]|(?<=[a-z])['’](?=[a-z])){3,100})['’](?![a-z])/g;
const CUE =
  /\b(?:use|used|says?|asks?|when|trigger\w*|mentions?|invoke|wenn|bei|sagt|nutze|verwende|auslöser)\b|когда|говорит|триггер|использ/;

/** Reads the vault's skills. */
export function readSkills(root: string, unreadable: Unreadable[]): Skill[] {
  const folder = findPath(root, SKILLS);
  if (folder === undefined || !staysInside(root, folder)) return [];
  const [buffer, decoder] = [new Uint8Array(READ_BYTES), new TextDecoder()];
  return [...Deno.readDirSync(`${root}/${folder}`)].flatMap(({ name, isFile, isSymlink }) => {
    const path = `${folder}/${name}/SKILL.md`;
    try {
      const found = isFile ? undefined : ifPresent(() => Deno.lstatSync(`${root}/${path}`));
      if (!found || ((isSymlink || found.isSymlink) && !staysInside(root, path))) return [];
      const file = Deno.openSync(`${root}/${path}`);
      try {
        return parseSkill(name, decoder.decode(buffer.subarray(0, file.readSync(buffer) ?? 0)));
      } finally {
        file.close();
      }
    } catch (error) {
      unreadable.push({ path, error });
      return [];
    }
  }).sort((a, b) => a.name < b.name ? -1 : 1);
}

/** Separates a lowered text from the topics that it says a skill is not for. */
export function splitNotFor(text: string): { about: string; notFor: string[] } {
  const notFor: string[] = [];
  return { about: text.replace(NOT_FOR, (_, topic) => (notFor.push(topic), "")), notFor };
}

/** The fields are only searched for words, so they are cut out as text: parsing a hundred as YAML would double the wait. */
function parseSkill(name: string, source: string): Skill {
  const { text, yaml = "", bodyStart } = splitNote(source);
  const fields = [...yaml.matchAll(/^(description|when_to_use|triggers?):(.*(?:\n(?:[ \t-].*)?$)*)/gm)];
  const listed: string[] = [];
  const description = fields.map(([, key, value]) => {
    if (key.startsWith("trigger")) listed.push(...value.split(/[,\n]/));
    return value.trim().replace(/^(["'])([^]*)\1$/, "$2").replace(/\\(?=")|'(?=')/g, "").replace(/\s*\n\s*/g, " ");
  }).join(". ");
  const { about, notFor } = splitNotFor(lowered(description));
  // A quotation in the first sentence, with nothing to announce it, is an example of something else.
  const cue = about.search(CUE);
  const quoted = [...about.matchAll(QUOTED)].filter(({ index }) =>
    (cue >= 0 && cue < index) || /[.:] /.test(about.slice(0, index))
  );
  return {
    name,
    about,
    body: text.slice(bodyStart, bodyStart + BODY),
    notFor,
    triggers: [...listed, ...quoted.map((match) => match[1] ?? match[2])].map((phrase) => wordsOf(phrase).join(" "))
      .filter(({ length }) => length > 1),
    userOnly: /^disable-model-invocation:\s*true/m.test(yaml),
  };
}
