/** What an upgrade may write, once, to an XR at rest. Without `moments`, an exception holds for all of them. */
export const EXCEPTIONS: { paths: RegExp; moments?: string[]; why: string }[] = [
  {
    paths: /^xr\/status\/observedGeneration$/,
    why: 'Behind a Claim the release left this field empty even where the XRD declares it, so Helm and Flux did not wait.',
  },
  {
    paths:
      /^xr\/status\/(feedback\/(resources\/\d+\/)?(reason|message)|conditions\/\d+\/(message|lastTransitionTime))$/,
    moments: ['unverified for want of evidence'],
    why: 'The verdict stays, but its reason is now OnlyStarted, whose message gives a better fix.',
  },
];
