import { LocalizedError } from "../messages/localized_error.ts";

/** A limit on the number of hits. Throws if it is none. */
export function wholeLimit(limit: string | number): number {
  if (!/^[1-9]\d{0,8}$/.test(String(limit))) throw new LocalizedError((messages) => messages.memory.badLimit);
  return Number(limit);
}
