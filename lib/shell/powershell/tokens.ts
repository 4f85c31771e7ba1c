/** PowerShell's tokens. Each pattern is sticky, so that it matches only where the parser stands. */
export const TOKENS = {
  // Between terms

  /** Blanks within a line, a backtick that continues the line, `<# block comments #>` and `# comments`. */
  blanks: /(?:[^\S\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y,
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
  /** A character after a backtick, a run of plain ones, or a `$` or backtick that starts nothing. */
  bareText: /`([^\r\n])|([^\s;|&,(){}>"'$`]+|[$`])/y,

  // Strings. One that is not closed runs to the end of the text.

  verbatimString: /'([^']*(?:''[^']*)*)'?/y,
  verbatimHereString: /@'[ \t]*\r?\n([^]*?)(?:\r?\n'@|$)/y,
  stringStart: /"/y,
  stringEnd: /"(?!")/y,
  hereStringStart: /@"[ \t]*\r?\n/y,
  hereStringEnd: /\r?\n"@/y,
  escapeInString: /`([^])/y,
  /** A doubled quote, which stands for one; a run of plain characters; or any one character. */
  textInString: /"(")|([^"$`\r\n]+|[^])/y,
};
