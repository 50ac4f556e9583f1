/** Each is far above what Compositions need, and low enough that one of them cannot stall the server. */
export const LIMITS = {
  /** Levels of maps and lists, in the Input and in a value. */
  nesting: 100,
  expressionLength: 10_000,
  expressionNodes: 2_000,
  expressionDepth: 64,
  /** Variables that read variables. */
  variableDepth: 16,
  /** A step is about one operation, one item, or 16 characters of text. */
  stepsPerExpression: 500_000,
  stepsPerCall: 4_000_000,
  forEachItems: 5_000,
  requiredItems: 100,
  /** What Crossplane accepts. */
  responseBytes: 4 * 1024 * 1024,
  patternLength: 1_000,
  events: 100,
  patches: 500,
} as const;
