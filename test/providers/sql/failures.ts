import type { Scenario } from '../harness/play.ts';
import type { Resources, Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { withSettings } from './roles.ts';
import { database, LOGS_IN, role, type Sql } from './world.ts';

async function isRefused(story: Story, resources: Resources, cause: RegExp): Promise<void> {
  await story.edit(resources, NEVER, cause);
  await story.ends({ phase: 'Failed', message: cause, once: {} });
}

export const failureScenarios: Scenario<Sql>[] = [
  {
    name: 'refusal: the server refuses a setting, and it is mended',
    async run(story) {
      await story.begin(role(story), LOGS_IN);
      await isRefused(story, role(story, withSettings({ work_mem: 'plenty' })), /invalid value for parameter/);
      await story.applies(role(story, withSettings({ work_mem: '8MB' })), { settings: ['work_mem=8MB'] });
    },
  },
  {
    name: 'refusal: the server refuses a connection limit, and the edit is taken back',
    async run(story) {
      const limited = (connectionLimit: number) => database(story, { connectionLimit });
      await story.begin(limited(3), { databaseLimit: 3 });
      await isRefused(story, limited(-5), /invalid connection limit/);
      await story.applies(limited(3), { databaseLimit: 3 });
    },
  },
  {
    name: 'refusal: the server refuses a creation, and it is mended',
    async run(story) {
      await isRefused(story, database(story, { encoding: 'MORSE' }), /not a valid encoding/);
      await story.applies(database(story, { encoding: 'UTF8' }), { encoding: 'UTF8' });
    },
  },
  {
    name: 'outage: an edit is made while the server is out of reach',
    async run(story, { connect }) {
      const proxy = await connect(story.name);
      const limited = (connectionLimit: number) =>
        role(story, { connectionLimit }, { providerConfigRef: { name: story.name } });
      await story.begin(limited(3), { roleLimit: 3 });
      proxy.setDown(true);
      await story.edit(limited(4), { roleLimit: 4 });
      await story.ends({ phase: 'Progressing', message: /connection reset/, once: { roleLimit: 3 } });
      proxy.setDown(false);
      await story.ends({ phase: 'Applied' });
    },
  },
];
