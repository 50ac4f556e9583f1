/**
 * What an upgrade from one of `formats` may change, once, in an XR at rest. Without `moments`, an exception holds for
 * all of them. The simulator's `writes` count the status and each condition by itself.
 */
export const EXCEPTIONS: { formats: number[]; paths: RegExp; moments?: string[]; writes: number; why: string }[] = [
  {
    formats: [1],
    paths: /^xr\/status\/observedGeneration$/,
    writes: 1,
    why: 'Behind a Claim the release left this field empty even where the XRD declares it, so Helm and Flux did not wait.',
  },
  {
    formats: [1],
    paths:
      /^xr\/status\/(feedback\/(resources\/\d+\/)?(reason|message)|conditions\/\d+\/(message|lastTransitionTime))$/,
    moments: ['unverified for want of evidence'],
    writes: 2,
    why: 'The verdict stays, but its reason is now OnlyStarted, whose message gives a better fix.',
  },
  {
    formats: [1],
    paths: /^xr\/status\/(feedback\/(resources\/\d+\/)?message|conditions\/\d+\/(message|lastTransitionTime))$/,
    moments: ['refused by the cloud'],
    writes: 3,
    why: "The verdict stays, but its message quotes upjet's failure in other words.",
  },
  {
    formats: [1, 2],
    paths: /^xr\/status\/feedback\/failing$/,
    moments: ['refused by the cloud', 'rejected by the API server'],
    writes: 1,
    why: 'The GitOps checks read this field to tell a lasting failure from a passing one.',
  },
  {
    formats: [1, 2],
    paths: /^xr\/status\/conditions\//,
    moments: ['rejected by the API server'],
    writes: 5,
    why: 'Without status.feedback, nothing said which content was rejected. It is sent once more, and noted in a condition.',
  },
];
