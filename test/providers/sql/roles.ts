import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import type { Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { hasPassword } from './truth.ts';
import { LOGS_IN, NAMESPACED_API_VERSION, role, type Sql, secret } from './world.ts';

const CREATES_DATABASES = { privileges: { login: true, createDb: true } };

export const withSettings = (settings: Record<string, string>) => ({
  configurationParameters: Object.entries(settings).map(([name, value]) => ({ name, value })),
});

const secretOf = (story: Story, suffix: string) => ({ name: `${story.name}-${suffix}`, namespace: 'default' });

function withComposedPassword(story: Story, password: string, spec?: Manifest) {
  const metadata = secretOf(story, 'password');
  const passwordSecretRef = { ...metadata, key: 'password' };
  return { password: secret(metadata, { password }), ...role(story, { passwordSecretRef }, spec) };
}

export const roleScenarios: Scenario<Sql>[] = [
  {
    name: 'role: it is created, gains a privilege and loses another, and is left idle for 10 s',
    async run(story) {
      await story.applies(role(story), LOGS_IN);
      await story.applies(role(story, CREATES_DATABASES), { createDb: true });
      await story.applies(role(story, { privileges: { login: false, createDb: true } }), { login: false });
      await story.idles(10);
    },
  },
  {
    name: 'role: its connection limit, which atProvider never shows, is set and raised',
    async run(story) {
      await story.begin(role(story), LOGS_IN);
      await story.applies(role(story, { connectionLimit: 10 }), { roleLimit: 10 });
      await story.applies(role(story, { connectionLimit: 20 }), { roleLimit: 20 });
    },
  },
  {
    name: 'role: a setting is edited, one that the server respells is added, and the first is removed',
    async run(story) {
      const [path, stored] = [{ search_path: '"$user",public' }, 'search_path="$user", public'];
      const having = (settings: Record<string, string>) => role(story, withSettings(settings));
      await story.begin(having({ statement_timeout: '100' }), { settings: ['statement_timeout=100'] });
      await story.applies(having({ statement_timeout: '200' }), { settings: ['statement_timeout=200'] });
      await story.applies(having({ statement_timeout: '200', ...path }), {
        settings: ['statement_timeout=200', stored],
      });
      await story.applies(having(path), { settings: [stored] });
    },
  },
  {
    name: 'role: a second edit comes while the first is running',
    async run(story) {
      await story.begin(role(story), LOGS_IN);
      await story.edit(role(story, { ...CREATES_DATABASES, connectionLimit: 5 }), { createDb: true, roleLimit: 5 });
      await story.until('the first statement', () => story.truth.at(-1)?.state.createDb);
      await story.applies(role(story, { ...CREATES_DATABASES, connectionLimit: 9 }), { createDb: true, roleLimit: 9 });
    },
  },
  {
    name: 'role: a namespaced one gains a privilege',
    scope: 'Namespaced',
    async run(story) {
      const namespaced = (forProvider?: Manifest) => {
        const spec = { writeConnectionSecretToRef: { name: `${story.name}-details` } };
        return { role: { ...role(story, forProvider, spec).role, apiVersion: NAMESPACED_API_VERSION } };
      };
      await story.begin(namespaced(), LOGS_IN);
      await story.applies(namespaced(CREATES_DATABASES), { createDb: true });
    },
  },
  {
    name: 'password: its reference is repointed',
    async run(story) {
      for (const name of ['old', 'new']) {
        await story.cluster.kube.apply(secret(secretOf(story, name), { password: `${name}-horse-battery` }));
      }
      const reading = (name: string) =>
        role(story, { passwordSecretRef: { ...secretOf(story, name), key: 'password' } });
      await story.begin(reading('old'), hasPassword(story, 'old-horse-battery'));
      await story.applies(reading('new'), hasPassword(story, 'new-horse-battery'));
    },
  },
  {
    name: 'password: its Secret is composed, and edited',
    async run(story) {
      await story.begin(withComposedPassword(story, 'correct-horse'), hasPassword(story, 'correct-horse'));
      await story.applies(withComposedPassword(story, 'battery-staple'), hasPassword(story, 'battery-staple'));
    },
  },
  {
    name: 'password: the same without connection details, where the provider never changes it',
    async run(story) {
      const spec = { writeConnectionSecretToRef: undefined };
      await story.begin(withComposedPassword(story, 'correct-horse', spec), hasPassword(story, 'correct-horse'));
      await story.edit(withComposedPassword(story, 'battery-staple', spec), NEVER);
      await story.ends({ phase: 'Unverified', once: {} });
    },
  },
];
