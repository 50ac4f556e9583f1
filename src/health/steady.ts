/** What differs from one attempt to the next, though the error is the same. A first group is the label, which stays. */
const VOLATILE: readonly RegExp[] = [
  /((?:activity|correlation|error|event|host|incident|operation|ray|req(?:uest)?|trac(?:e|king))[ _-]?id(?:-2)?(?:\\?["']|[:= ]|is\b){1,8})(?=[\w=+/-]{0,80}\d)[\w=+/-]+/gi,
  /(encoded authorization failure message: |help token: )[\w=+/-]+/gi,
  // provider-terraform packs its whole log into the message.
  /(echo ")H4sI[\w=+/]+/g,
  /\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z| ?[+-]\d\d:?\d\d)?(?: UTC)?(?: m=\+[\d.]+)?/g,
  /\b\d{8}T\d{6}Z|\b[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d/g,
  /(\boperation-)\d{13}[\da-f-]*/g,
  // Milliseconds or nanoseconds since 1970, as in the name of an AWS session.
  /\b[12]\d{12}(?:\d{6})?\b/g,
  /(\b(?:read|write) (?:tcp|udp) )[\da-f.:[\]]+(?=->)/g,
  /\b0xc[\da-f]{9}\b/g,
  /(\b(?:again|reset|retry|retrying) (?:after|in) '?)\d[\d.hms]*/gi,
  /(\b(?:attempt|retry) #?)\d+/gi,
];

/**
 * An error without its request ids, times and counts, because each new message is a write to the XR.
 * Redact secrets first: one that has been cut here would no longer be recognised.
 */
export const steadied = (error: string): string =>
  VOLATILE.reduce(
    (text, pattern) => text.replace(pattern, (_, label) => `${typeof label === 'string' ? label : ''}…`),
    error,
  );
