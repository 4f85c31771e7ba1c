import { lowered, wordsOf } from "../language/words.ts";
import { splitNote } from "../markdown/split_note.ts";
import { ifPresent, type Unreadable } from "../vault/files.ts";
import { SKILLS } from "../vault/instruction_layer.ts";
import { findPath, readNote, staysInside } from "../vault/walk.ts";

/** What a skill says of itself. All but `body` is lowered. */
export interface Skill {
  name: string;
  /** The description, less what the skill is not for. */
  about: string;
  opening: string;
  /** The start of its text, as written. */
  body: string;
  notFor: string[];
  /** Quoted trigger phrases, as their words apart by blanks. */
  triggers: string[];
  /** Only the user may start it. */
  userOnly: boolean;
}

const [OPENING, BODY] = [700, 4000];
const NEGATION = /not |n't |never |nicht |не /;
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
  return [...Deno.readDirSync(`${root}/${folder}`)].flatMap(({ name, isFile, isSymlink }) => {
    const path = `${folder}/${name}/SKILL.md`;
    const isLinked = isSymlink || ifPresent(() => Deno.lstatSync(`${root}/${path}`))?.isSymlink;
    const text = isFile || (isLinked && !staysInside(root, path)) ? undefined : readNote(root, path, unreadable);
    return text === undefined ? [] : parseSkill(name, text);
  }).sort((a, b) => a.name < b.name ? -1 : 1);
}

/** The fields are only searched for words, so they are cut out as text: parsing a hundred as YAML would double the wait. */
function parseSkill(name: string, source: string): Skill {
  const { text, yaml = "", bodyStart } = splitNote(source.slice(0, 2 * BODY));
  const fields = [...yaml.matchAll(/^(description|when_to_use|triggers?):(.*(?:\n(?:[ \t-].*)?$)*)/gm)];
  const notFor: string[] = [];
  const listed: string[] = [];
  const description = fields.map(([, key, value]) => {
    if (key.startsWith("trigger")) listed.push(...value.split(/[,\n]/));
    return value.trim().replace(/^(["'])([^]*)\1$/, "$2").replace(/\\(?=")|'(?=')/g, "").replace(/\s*\n\s*/g, " ");
  }).join(". ");
  const withoutNotFor = (text: string) =>
    NEGATION.test(text) ? text.replace(NOT_FOR, (_, topic) => (notFor.push(topic), "")) : text;
  const about = withoutNotFor(lowered(description));
  // A quotation in the first sentence, with nothing to announce it, is an example of something else.
  const cue = about.search(CUE);
  const quoted = [...about.matchAll(QUOTED)].filter(({ index }) =>
    (cue >= 0 && cue < index) || /[.:] /.test(about.slice(0, index))
  );
  return {
    name,
    about,
    opening: withoutNotFor(lowered(text.slice(bodyStart, bodyStart + OPENING))),
    body: text.slice(bodyStart, bodyStart + BODY),
    notFor,
    triggers: [...listed, ...quoted.map((match) => match[1] ?? match[2])].map((phrase) => wordsOf(phrase).join(" "))
      .filter(({ length }) => length > 1),
    userOnly: /^disable-model-invocation:\s*true/m.test(yaml),
  };
}
