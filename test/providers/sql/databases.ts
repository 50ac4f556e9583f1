import type { Scenario } from '../harness/play.ts';
import { NEVER } from '../harness/verdicts.ts';
import { database, LOGS_IN, managed, role, type Sql } from './world.ts';

export const databaseScenarios: Scenario<Sql>[] = [
  {
    name: 'database: its connection limit and its owner are edited',
    async run(story) {
      const having = (forProvider: object) => ({ ...role(story), ...database(story, forProvider) });
      await story.begin(having({}), { ...LOGS_IN, databaseLimit: -1 });
      await story.applies(having({ connectionLimit: 7 }), { databaseLimit: 7 });
      await story.applies(having({ connectionLimit: 7, owner: story.name }), { owner: story.name });
    },
  },
  {
    name: 'database: its encoding is edited, which the provider ignores',
    async run(story) {
      await story.begin(database(story, { encoding: 'UTF8' }), { encoding: 'UTF8' });
      await story.edit(database(story, { encoding: 'LATIN1' }), NEVER);
      await story.ends({ phase: 'Unverified', message: /encoding/, once: {} });
    },
  },
  {
    name: 'grant: it is created with its role and its database, and gains a privilege',
    async run(story) {
      const refs = { roleRef: { name: story.name }, databaseRef: { name: story.name } };
      const granting = (...privileges: string[]) =>
        story.applies(
          { ...role(story), ...database(story), grant: managed('Grant', story.name, { privileges, ...refs }) },
          { granted: privileges },
        );
      await granting('CONNECT');
      // The provider changes a grant by creating it again.
      await story.outgrowsCreation();
      await granting('CONNECT', 'CREATE');
    },
  },
  {
    name: 'grant: a role is made a member of another',
    async run(story, { query }) {
      const memberOf = `${story.name}-readers`;
      await query(`CREATE ROLE "${memberOf}"`);
      await story.begin(role(story), LOGS_IN);
      const grant = managed('Grant', story.name, { roleRef: { name: story.name }, memberOf });
      await story.applies({ ...role(story), grant }, { memberOf: [memberOf] });
    },
  },
];
