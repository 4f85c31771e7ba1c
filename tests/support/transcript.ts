/** Rows of a Claude Code transcript, for turns given as [prompt, answer]. */
export function transcript(session, turns, { at = new Date(), first = 0 } = {}) {
  return turns.flatMap(([prompt, answer], index) => {
    const common = { sessionId: session, timestamp: new Date(at).toISOString() };
    const id = `${session}-${first + index}`;
    return [
      prompt && { ...common, type: "user", uuid: `u${id}`, promptId: id, message: { role: "user", content: prompt } },
      answer &&
      {
        ...common,
        type: "assistant",
        uuid: `a${id}`,
        message: { role: "assistant", content: [{ type: "text", text: answer }] },
      },
    ].filter(Boolean).map((row) => `${JSON.stringify(row)}\n`);
  }).join("");
}
