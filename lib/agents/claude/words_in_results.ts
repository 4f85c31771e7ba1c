import { asFields, asText, type Fields } from "../../system/json_fields.ts";
import { spokenText } from "../common/message_content.ts";

const REFUSAL_START = "The user doesn't want to proceed";
const REFUSAL_REASON = /the user said:\n([^]*)/;
const ANSWERS_START = /^(?:User has answered your questions|Your questions have been answered|The user answered): /;
const QUESTION_AND_ANSWER = /"([^"]*)"="([^]*?)"(?=[,.] |\.?$)/g;

/** What the user typed on refusing a call, or answered to the agent's questions. Both come back as a tool's result. */
export function wordsInResults(row: Fields, results: Fields[]): string[] {
  const feedback = asText(row.userFeedback);
  const reasons = feedback ? [feedback] : results.flatMap(reasonForRefusal);
  return [...reasons, ...answersOf(row, results).map(([question, answer]) => `${question} ${answer}`)];
}

function reasonForRefusal(result: Fields): string[] {
  const text = spokenText(result.content);
  const reason = result.is_error && text.startsWith(REFUSAL_START) ? REFUSAL_REASON.exec(text)?.[1] : undefined;
  return reason ? [reason] : [];
}

/** A command can print anything, so the result's text counts only in a row that has no data of its tool. */
function answersOf(row: Fields, results: Fields[]): [question: string, answer: string][] {
  if (row.toolUseResult === undefined) {
    const texts = results.map((result) => spokenText(result.content)).filter((text) => ANSWERS_START.test(text));
    return texts.flatMap((text) => [...text.matchAll(QUESTION_AND_ANSWER)]).map((match) => [match[1], match[2]]);
  }

  const { questions, answers } = asFields(row.toolUseResult);
  if (!Array.isArray(questions)) return [];
  return Object.entries(asFields(answers)).map((
    [question, answer],
  ) => [question, [answer].flat().map(asText).join(", ")]);
}
