import assert from "node:assert/strict";

export { assert };
export const equal = assert.deepEqual;

export function has(text, ...parts) {
  for (const part of parts) {
    const found = typeof part === "string" ? text?.includes(part) : part.test(text ?? "");
    assert.ok(found, `expected ${part} in:\n${text?.slice(-3000)}`);
  }
}

export function lacks(text, ...parts) {
  for (const part of parts) assert.ok(!text.includes(part), `did not expect ${part} in:\n${text.slice(-3000)}`);
}
