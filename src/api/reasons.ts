/** Why part of the Input did not take effect. These show on the FeedbackConfigured condition. */
export const PROBLEM_REASONS = [
  'InvalidInput',
  'BrokenExpression',
  'UnknownName',
  'DuplicateName',
  'ReservedName',
  'InvalidResource',
  'InvalidSelector',
  'NamespaceNeeded',
  'PatchFailed',
  'SecretOutOfScope',
  'SecretRefNeeded',
  'SecretRefUnsupported',
  'LimitExceeded',
  'EventsNeedStatus',
  'UndeclaredStatus',
  'RefusedStatus',
  'SchemaUnavailable',
  'InvalidOrder',
  'NotLastStep',
  'ClaimNotFound',
  'ResponseTooLarge',
  'InternalError',
] as const;

/** Why an output is not as the Input asks, where the Input has no problem. */
export const HOLD_REASONS = ['AwaitingData', 'Expected', 'NotYet', 'NotWanted', 'Kept', 'AssertionFailed'] as const;

export type ProblemReason = (typeof PROBLEM_REASONS)[number];
export type HoldReason = (typeof HOLD_REASONS)[number];
