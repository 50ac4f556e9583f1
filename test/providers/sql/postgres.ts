import { dirname, join } from 'node:path';
import { until } from '../../../testbed/cluster/index.ts';
import { freePort, type Processes } from '../../../testbed/cluster/processes.ts';
import { tool } from '../../../testbed/tools/index.ts';
import { complete } from '../../../testbed/tools/shell.ts';

export const ADMIN = 'postgres';

/** PostgreSQL refuses to run as root. In a user namespace it is another user, and still owns the same files. */
const AS_USER = process.getuid?.() === 0 ? ['unshare', '--user', '--map-user=1000', '--map-group=1000'] : [];

export async function startPostgres(processes: Processes) {
  const bin = dirname(await tool('postgres'));
  const [data, port] = [join(processes.directory, 'postgres'), await freePort()];
  const options = ['--username', ADMIN, '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
  if ((await processes.run('initdb', [...AS_USER, join(bin, 'initdb'), ...options, data])) !== 0) {
    throw new Error(processes.log('initdb'));
  }
  // An MD5 password has no random salt, so a test can tell which one is stored.
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'password_encryption=md5',
  ];
  const flags = [...settings, 'fsync=off'].map((setting) => `--${setting}`);
  processes.start('postgres', [...AS_USER, join(bin, 'postgres'), '-D', data, ...flags]);

  const address = `postgres://${ADMIN}@127.0.0.1:${port}/postgres`;
  const query = (sql: string) => complete(join(bin, 'psql'), ['--no-psqlrc', '-At', '-c', sql, address]);
  await until('PostgreSQL to start', () => {
    processes.assertAlive();
    return query('SELECT 1').catch(() => undefined);
  });
  return { port, query };
}
