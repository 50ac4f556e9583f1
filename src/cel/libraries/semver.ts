import type { SemVer } from 'semver';
import parseSemver from 'semver/functions/parse.js';
import type { Run } from '../run.ts';
import { Ordered } from '../scalars.ts';
import { type Library, parsed } from './library.ts';
import { comparisonsOf } from './ordered.ts';

class Version extends Ordered {
  constructor(readonly parts: SemVer) {
    super();
  }

  get type(): string {
    return 'semver';
  }

  /** Build metadata does not count. */
  override get identity(): string {
    return this.parts.version;
  }

  compareTo(other: this): number {
    return this.parts.compare(other.parts);
  }

  toString(): string {
    return this.parts.raw;
  }
}

/** Drops a `v` and leading zeros, and fills in a missing minor or patch number. */
function normalized(text: string): string {
  const [, major, minor = '0', patch = '0'] = /^v?(\d+)(?:\.(\d+)(?:\.(\d.*))?)?$/.exec(text) ?? [];
  return major === undefined ? text : [major, minor, patch].map((part) => part.replace(/^0+(?=\d)/, '')).join('.');
}

function parseVersion(run: Run, text: string, normalize = false): Version | undefined {
  run.spend(50);
  const strict = normalize ? normalized(text) : text;
  // The package lets a `v` and blanks pass, and Kubernetes does not.
  const parts = /^\d\S*$/.test(strict) ? parseSemver(strict) : null;
  return parts ? new Version(parts) : undefined;
}

export const SEMVER: Library = {
  ...comparisonsOf('semver'),
  'semver(string, bool?): semver': (run, text: string, normalize?: boolean) =>
    parsed(
      parseVersion(run, text, normalize),
      'semver() needs a version such as 1.2.3; semver(text, true) also takes v1.2',
    ),
  'isSemver(string, bool?): bool': (run, text: string, normalize?: boolean) =>
    parseVersion(run, text, normalize) !== undefined,
  'major(semver): int': (_, { parts }: Version) => BigInt(parts.major),
  'minor(semver): int': (_, { parts }: Version) => BigInt(parts.minor),
  'patch(semver): int': (_, { parts }: Version) => BigInt(parts.patch),
};
