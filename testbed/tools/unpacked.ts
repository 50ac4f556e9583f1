import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE, complete } from './shell.ts';

/**
 * One program out of a Debian package, which is not installed because that would start its daemon.
 * Releases of Debian ship it in different packages: the first that exists is taken.
 */
export async function unpackedFromDebian(packages: string[], program: string): Promise<string> {
  const target = join(CACHE, 'debian', program);
  if (existsSync(target)) return target;
  console.error(`Unpacking ${program} from its Debian package`);
  if (process.getuid?.() === 0) await complete('apt-get', ['update']);
  const known = (await complete('apt-cache', ['pkgnames'])).split('\n');
  const name = packages.find((name) => known.includes(name));
  if (!name) throw new Error(`apt knows no package ${packages.join(' or ')}`);

  mkdirSync(dirname(target), { recursive: true });
  const cwd = mkdtempSync(join(CACHE, 'build-'));
  try {
    await complete('apt-get', ['download', name], { cwd });
    await complete('dpkg-deb', ['--extract', ...readdirSync(cwd), '.'], { cwd });
    renameSync(join(cwd, 'usr/bin', program), target);
    return target;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
