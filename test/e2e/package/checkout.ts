import { cpSync, existsSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { complete } from '../../../testbed/tools/shell.ts';

export const makeScratch = () => mkdtempSync(join(tmpdir(), 'function-feedback-'));

/** The work tree as a fresh clone would have it, in a repository of its own, so that builds leave the real one alone. */
export async function copyCheckout(scratch: string): Promise<string> {
  const checkout = join(scratch, 'checkout');
  const listed = await complete('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of listed.split('\0').filter(existsSync)) cpSync(file, join(checkout, file));

  const settings = ['user.name=test', 'user.email=test@example.org', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '--message=Copy']]) {
    await complete('git', [...settings, ...args], { cwd: checkout });
  }
  symlinkSync(realpathSync('node_modules'), join(checkout, 'node_modules'));
  return checkout;
}
