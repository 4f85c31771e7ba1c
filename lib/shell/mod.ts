// TODO
export { type Command, editEffects, effectOnEach, type FileEffect, takesAway, type Transfer } from "./command.ts";
export { TooComplex } from "./limits.ts";
export { onlyReads } from "./only_reads.ts";
export {
  type Contents,
  contentsAt,
  literalStart,
  operandInVault,
  overlaps,
  reaches,
  resolveOperand,
} from "./operands.ts";
export { gitCall, isOption, type Options, ownCall, parseOptions } from "./options.ts";
export { quoteArgument, quoteForPowershell, quoteProgram, survivesLauncher } from "./quote_argument.ts";
export { readLine } from "./read_line.ts";
export {
  everythingBelow,
  fits,
  hasAnyDepth,
  hasUnknown,
  hasWildcardName,
  inFolder,
  isFiltered,
  isLiteral,
  isPattern,
  isStar,
  isWildcardOnly,
  lastName,
  literalPath,
  mayMatchNotes,
  mayTakeFewer,
  namesInPath,
  quoteForSh,
  spell,
  splitAtWildcards,
  startsUnknown,
  takesEverythingBelow,
  withoutFilter,
  withoutFinalStar,
  withoutNoteExtension,
  withUnknownAs,
  withWildcards,
} from "./words.ts";
