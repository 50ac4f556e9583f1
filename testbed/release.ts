import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE, complete } from './tools/shell.ts';

/** The last release that stores each format, oldest first. */
export const RELEASES = [
  { format: 1, version: '0.1.0', commit: 'b3a5296714a073a33afdfce25d2eaae4a94926ac' },
  { format: 2, version: '0.2.2', commit: 'fc385ebe118b409ab71c9da63391fb89339d140a' },
];

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** False in a shallow clone, and outside git. */
export const hasReleaseCommit = (): boolean =>
  RELEASES.every(
    ({ commit }) => spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT }).status === 0,
  );

export const NO_RELEASE_COMMIT = 'this checkout lacks the commit of a release: run git fetch --unshallow';

/** The directory of a release's source, built with the dependencies of its own lockfile. */
export async function buildRelease({ version, commit } = RELEASES[0]): Promise<string> {
  const target = join(CACHE, `release-${commit.slice(0, 7)}`);
  if (existsSync(target)) return target;
  if (!hasReleaseCommit()) throw new Error(NO_RELEASE_COMMIT);
  console.error(`Building release ${version} from git history, once`);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'build-'));
  try {
    const archive = join(scratch, 'source.tar');
    const source = join(scratch, 'source');
    await complete('git', ['archive', '--prefix=source/', `--output=${archive}`, commit], { cwd: ROOT });
    await complete('tar', ['-xf', archive], { cwd: scratch });
    // Its prepare script builds it.
    await complete('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { cwd: source });
    if (!existsSync(target)) renameSync(source, target);
    return target;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
