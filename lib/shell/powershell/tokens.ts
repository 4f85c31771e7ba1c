/**
 * PowerShell's tokens, in which any typographic quote counts as the plain one.
 * Each pattern is sticky, so that it matches only where the parser stands.
 */
export const TOKENS = {
  // Between terms

  /** Blanks within a line, a backtick before a blank or a line break, `<# block comments #>` and `# comments`. */
  blanks: /(?:[^\S\n]|`\r?\n|`[^\S\n]|<#[^]*?(?:#>|$)|#.*)+/y,
  closingBracket: /[)}]/y,
  /** A line may break before or after it. */
  pipe: /\s*\|(?!\|)\s*/y,
  statementEnd: /;|\s+|&&|\|\|/y,
  /** `$name =`, `$name +=`, `[type] $name =`, or the `$name in` of a foreach. */
  assignment: /(?:\[[\w.[\]]{1,80}\]\s*)?\$([\w:]+)[ \t]*(?:\+?=|in\b)/iy,
  hashtableKey: /["']?(\w+)["']?[ \t]*=/y,
  /** `2>&1`, which writes no file. */
  streamMerge: /[\d*]?>&\d/y,

  // Terms other than words

  blockStart: /\{/y,
  /** A comma, after which a line may break; the call operator; or a redirection, of any stream. */
  operator: /(,)\s*|(&)|[\d*]?(>>?)/y,

  // Parts of words

  /** `.name` or `::name`, and the bracket that opens its arguments. A lone block needs no parentheses. */
  member: /(?:\.|::)(\w+)([({])?/y,
  index: /\[[^\]]{0,80}\]/y,
  type: /\[([\w.]+)(?:\[\])?\]/y,
  splat: /@(\w+)/y,
  /** `(`, `$(` or `@(`. */
  groupStart: /[$@]?\(/y,
  subexpressionStart: /\$\(/y,
  hashtableStart: /@\{/y,
  /** `${any name}`, `$name` or `$scope:name`. */
  variable: /\$(?:\{([^}]{0,200})\}|((?:\w+:(?=\w))?[\p{L}\d_]+))/uy,
  /** A run of plain characters, or a `$` or backtick that starts nothing. */
  bareText: /([^\s;|&,(){}>"“”„'‘’‚‛$`]+|[$`])/y,
  /** The dashes that start a parameter as a hyphen does. */
  longDash: /[–—―](?=[a-z][\w-]*(?:[\s:;|&,)}]|$))/iy,
  /** A backtick before a line break continues the line instead. */
  bareEscape: /`(u\{[\da-fA-F]{1,6}\}|[^\r\n])/y,

  // Strings. One that is not closed runs to the end of the text.

  verbatimString: /['‘’‚‛]([^'‘’‚‛]*(?:['‘’‚‛]{2}[^'‘’‚‛]*)*)['‘’‚‛]?/y,
  /** With the line break that follows its opening. */
  verbatimHereString: /@['‘’‚‛][ \t]*(?=\r?\n)([^]*?)(?:\r?\n['‘’‚‛]@|$)/y,
  stringStart: /["“”„]/y,
  stringEnd: /["“”„](?!["“”„])/y,
  emptyHereString: /@["“”„][ \t]*\r?\n["“”„]@/y,
  hereStringStart: /@["“”„][ \t]*\r?\n/y,
  hereStringEnd: /\r?\n["“”„]@/y,
  escapeInString: /`(u\{[\da-fA-F]{1,6}\}|[^])/y,
  /** A doubled quote, which stands for the second; a run of plain characters; or any one character. */
  textInString: /["“”„](["“”„])|([^"“”„$`\r\n]+|[^])/y,
  textInHereString: /([^$`\r\n]+|[^])/y,
};
