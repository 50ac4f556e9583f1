import type { Manifest } from '../../../testbed/cluster/index.ts';
import type { Scenario } from '../harness/play.ts';
import type { Resources, Story } from '../harness/story.ts';
import { NEVER } from '../harness/verdicts.ts';
import { WEAK_PASSWORD } from './cloud.ts';
import { isRefused } from './failures.ts';
import { atRest, having, instance, type Upjet } from './world.ts';

const PASSWORDS = { old: 'correct-horse', new: 'battery-staple', weak: WEAK_PASSWORD };

const peerRef = (story: Story, peer: string) => ({
  peerIdRef: { name: `${story.name}-${peer}`, policy: { resolve: 'Always' } },
});

const withPeer = (story: Story, peer: string, fields?: Manifest) =>
  having(story, { ...peerRef(story, peer), ...fields }, { peer_id: `${story.name}-${peer}`, ...fields });

async function beginWithPeers(story: Story): Promise<void> {
  for (const name of [`${story.name}-a`, `${story.name}-b`]) {
    const peer = await story.cluster.kube.apply({ ...instance(name), metadata: { name } });
    await story.until('a peer', () => story.cluster.history.latest(peer).status?.atProvider?.id);
  }
  await story.begin(...withPeer(story, 'a'));
}

const secretOf = (story: Story, suffix: string) => ({ name: `${story.name}-${suffix}`, namespace: 'default' });
const variantOf = (hasDetails: boolean) => `${hasDetails ? 'with' : 'without'} connection details`;
const detailsOf = (story: Story, hasDetails: boolean) =>
  hasDetails ? { writeConnectionSecretToRef: secretOf(story, 'details') } : {};

/** Makes a Secret for each password, and gives the instance that refers to one of them. */
async function passwords(story: Story, hasDetails: boolean) {
  const secret = (which: string) => secretOf(story, which);
  for (const [which, password] of Object.entries(PASSWORDS)) {
    const data = { password: btoa(password) };
    await story.cluster.kube.apply({ apiVersion: 'v1', kind: 'Secret', metadata: secret(which), data });
  }
  const spec = detailsOf(story, hasDetails);
  return (which: keyof typeof PASSWORDS, fields?: Manifest): [Resources, Manifest] => [
    { instance: instance(story.name, { passwordSecretRef: { ...secret(which), key: 'password' }, ...fields }, spec) },
    atRest({ password: PASSWORDS[which], ...fields }),
  ];
}

/** Only a connection detail shows that a password has changed. */
function passwordScenarios(hasDetails: boolean): Scenario<Upjet>[] {
  const variant = variantOf(hasDetails);
  const phase = hasDetails ? 'Applied' : 'Unverified';
  return [
    {
      name: `secret: a password's reference is repointed, ${variant}`,
      async run(story) {
        const withPassword = await passwords(story, hasDetails);
        await story.begin(...withPassword('old'));
        await story.edit(...withPassword('new'));
        await story.ends({ phase });
      },
    },
    {
      name: `behind: the same during an update of the size, ${variant}`,
      async run(story, { overtake }) {
        const withPassword = await passwords(story, hasDetails);
        await story.begin(...withPassword('old'));
        await overtake(
          story,
          () => story.edit(...withPassword('old', { size: 'large' })),
          () => story.edit(...withPassword('new', { size: 'large' })),
        );
        await story.ends({ phase });
      },
    },
    {
      name: `weak: the new password is refused, ${variant}`,
      async run(story) {
        const withPassword = await passwords(story, hasDetails);
        await story.begin(...withPassword('old'));
        await story.edit(withPassword('weak')[0], NEVER, /too weak/);
        await story.ends({ phase: 'Failed', message: /too weak/, once: { refused: true } });
      },
    },
  ];
}

/** Only Crossplane v2 can compose a Secret. */
export const readerScenarios = [true, false].map<Scenario<Upjet>>((hasDetails) => ({
  name: `reader: the password's Secret is composed, and edited, ${variantOf(hasDetails)}`,
  async run(story) {
    const metadata = secretOf(story, 'password');
    const withPassword = (password: string): [Resources, Manifest] => [
      {
        secret: { apiVersion: 'v1', kind: 'Secret', metadata, data: { password: btoa(password) } },
        instance: instance(
          story.name,
          { passwordSecretRef: { ...metadata, key: 'password' } },
          detailsOf(story, hasDetails),
        ),
      },
      atRest({ password }),
    ];
    // The instance can be tried before its Secret exists.
    await story.edit(...withPassword(PASSWORDS.old), /not found/);
    await story.ends({ phase: 'Applied' });
    await story.edit(...withPassword(PASSWORDS.new));
    await story.ends({ phase: hasDetails ? 'Applied' : 'Unverified' });
  },
}));

export const referenceScenarios: Scenario<Upjet>[] = [
  {
    name: 'reference: a reference is repointed',
    async run(story) {
      await beginWithPeers(story);
      await story.applies(...withPeer(story, 'b'), 'Confirmed');
    },
  },
  {
    name: 'scarred: the same, after an earlier failure',
    async run(story) {
      await beginWithPeers(story);
      await isRefused(story, peerRef(story, 'a'));
      await story.applies(...withPeer(story, 'a', { size: 'large' }));
      await story.applies(...withPeer(story, 'b', { size: 'large' }), 'Confirmed');
    },
  },
  ...passwordScenarios(true),
  ...passwordScenarios(false),
];
