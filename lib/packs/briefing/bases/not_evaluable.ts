import { LocalizedError } from "../../../messages/localized_error.ts";

/** A base uses something that is not known here. Unlike a note that cannot be read, it spoils the whole count. */
export class NotEvaluable extends LocalizedError {
  constructor(what: string) {
    super(({ briefing }) => briefing.base.unknown(what));
  }
}
