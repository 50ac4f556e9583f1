import type { Span } from './finder.ts';

const NAME =
  '(?:pass(?:word|wd|phrase)|_pass|pwd|token|(?:client|api|app)[_-]?secret|(?:api|access|account|client|private|secret|shared)[_-]?key(?:[_-]?data)?)';

/** In each, the one group is the credential. Every repeat that can fail is bounded, so that the search is linear. */
const SHAPES = [
  // scheme://user:password@host, user:password@tcp(host) and Oracle's user/password@host
  String.raw`://[^\s:/"']{0,128}:(?!\d{1,5}[/?,])([^\s"]{1,256})@(?!sha\d{3}:)`,
  String.raw`(?<=\w):([^\s:]{1,128})@(?:tcp|unix)\(`,
  String.raw`jdbc:oracle:\w{1,8}:\w{1,128}/([^\s@]{1,128})@`,
  // Server-side apply quotes a Secret's value that is not text
  String.raw`\.(?:string)?data\b\S{0,256}: expected \w{1,16}, got &value\.\w{1,32}\{Value:([^}]{1,4096})`,
  // A token in place of the user
  String.raw`https?://(?=[\w-]{0,64}\d)([\w-]{20,256})@`,
  // Terraform's plan
  `${NAME} {0,64}= ("[^"]{1,256}" -> "[^"]{1,256}")`,
  // Connection strings, queries and flags
  String.raw`(?:${NAME}|secret|signature|\bsig) {0,64}=>? ?(?:"([^"]{1,4096})"|'([^']{1,4096})'|(\{[^}]{1,256}\}|[^\s;&"'=][^\s;&"']*))`,
  String.raw`--${NAME} ([^\s-]\S*)`,
  // JSON, also inside a quoted string, SQL and XML
  String.raw`(?:${NAME}|"auth)\\?["']? ?: ?\\?["']((?:[^"'\\]|\\[^"']){1,4096})`,
  `(?:identified by|password) '([^']{1,256})'`,
  String.raw`password": ?(\d{4,})`,
  String.raw`${NAME}>([^<\s]{1,256})</`,
  // Go's maps and structs
  String.raw`[[{ ]\w{0,32}password:([^\s,;"'\]}]{4,})`,
  // In "token: has expired" the value is prose, so here it needs a digit, or more letters than a word has.
  String.raw`(?:${NAME}: |password:)(?=[^\s,;]{0,64}\d)([^\s,;"']{6,})`,
  String.raw`${NAME}: ([\w.~+/=-]{24,})`,
  String.raw`\bbearer (?=[\w.~+/-]{0,64}\d|[\w.~+/-]{20})([\w.~+/=-]{8,})`,
  String.raw`authorization\W{1,5}(?:basic|token) ([\w+/=-]{8,})`,
  // Tokens that their issuers mark, and JSON Web Tokens
  String.raw`\b((?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|ya29\.|hv[sb]\.|npm_|dop_v1_)[\w.-]{16,}|AIza[\w-]{35})`,
  String.raw`(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
  String.raw`hooks\.slack\.com/services/([\w/]+)`,
  `(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$))`,
];

const CREDENTIAL = new RegExp(SHAPES.join('|'), 'dgi');

const PLACEHOLDER =
  /^(<[\w -]+>|\$?\{+[\w .-]+\}+|\$\(\w+\)|\$[A-Z_]+|\*+|\[redacted\]|true|false|on|off|none|null|required|optional)$/;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

/** Where a text has what looks like a credential, known to us or not. */
export function credentialsIn(text: string): Span[] {
  const spans: Span[] = [];
  CREDENTIAL.lastIndex = 0;
  for (let match = CREDENTIAL.exec(text); match; match = CREDENTIAL.exec(text)) {
    const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
    if (!isPlaceholder(text.slice(start, end))) spans.push({ start, end });
  }
  return spans;
}
