import { createHash } from 'node:crypto';
import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Story } from '../harness/story.ts';
import { changesIn, type Moment } from '../harness/truth.ts';

/** For each name, the role and the database that have it, and what the one may do in the other. */
const CATALOGUE = `
  SELECT jsonb_strip_nulls(jsonb_object_agg(coalesce(rolname, datname), jsonb_build_object(
    'login', rolcanlogin,
    'createDb', rolcreatedb,
    'roleLimit', rolconnlimit,
    'password', rolpassword,
    'settings', (SELECT setconfig FROM pg_db_role_setting WHERE setrole = r.oid),
    'memberOf', (SELECT array_agg(pg_get_userbyid(roleid)) FROM pg_auth_members WHERE member = r.oid),
    'owner', CASE WHEN d.oid IS NOT NULL THEN pg_get_userbyid(datdba) END,
    'databaseLimit', datconnlimit,
    'encoding', pg_encoding_to_char(encoding),
    'granted', (SELECT array_agg(privilege_type ORDER BY privilege_type) FROM aclexplode(datacl) WHERE grantee = r.oid)
  ))) FROM pg_authid r FULL JOIN pg_database d ON rolname = datname`;

/** What the server's own catalogue held, each time that `read` was called. */
export function catalogueOf(query: (sql: string) => Promise<string>) {
  const readings: { time: number; byName: Manifest }[] = [];
  let last: Promise<unknown> = Promise.resolve();
  return {
    read() {
      last = last.then(async () => {
        const byName = JSON.parse(await query(CATALOGUE));
        readings.push({ time: Date.now(), byName });
      });
      return last;
    },
    truthOf: ({ name, edits }: Story): Moment[] =>
      changesIn([
        { time: edits[0]?.time ?? 0, state: {} },
        ...readings.map(({ time, byName }) => ({ time, state: byName[name] ?? {} })),
      ]),
  };
}

/** The fact that the story's role has this password. */
export const hasPassword = ({ name }: Story, password: string) => ({
  password: `md5${createHash('md5').update(`${password}${name}`).digest('hex')}`,
});
