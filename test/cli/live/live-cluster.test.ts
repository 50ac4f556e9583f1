import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { startApiServer } from '../support/api-server.ts';
import { composition, member, revision } from '../support/fleet.ts';
import { start } from '../support/run.ts';

const fleet = (count, phase, namespaces = 1) =>
  Array.from({ length: count }, (_, index) =>
    member(`db-${index}`, 17, phase, { namespace: index % namespaces ? `team-${index % namespaces}` : 'shop' }),
  ).flat();

const manifestsOf = (objects) =>
  objects
    .filter(({ kind }) => kind === 'Database')
    .map(({ apiVersion, kind, metadata: { name, namespace } }) =>
      stringify({ apiVersion, kind, metadata: { name, namespace } }),
    )
    .join('---\n');

const names = fleet(1000, 'Applied').flatMap(({ kind, metadata }) => (kind === 'Database' ? [metadata.name] : []));

test.each([
  ['a selector', ['db', '-l', 'team=shop'], 1],
  ['their names', ['db', ...names], 1],
  ['a file, in 100 namespaces', ['-f', '-'], 100],
  ['their Composition, in 100 namespaces', ['composition/databases'], 100],
  ['a selector, for deletion', ['db', '-l', 'team=shop', '--for=delete'], 1],
])('1,000 Claims that are chosen by %s take a handful of connections', async (_, argv, namespaces) => {
  const objects = fleet(1000, 'Progressing', namespaces);
  const server = await startApiServer(composition(17), revision(17, 1), ...objects);
  const wait = start(['wait', ...argv], { ...server, stdin: manifestsOf(objects) });
  await wait.says('Progressing');
  if (argv.includes('--for=delete')) server.remove(...objects);
  else server.put(...fleet(1000, 'Applied', namespaces));
  expect((await wait.result).code).toBe(0);
  expect(server.connections).toBeLessThanOrEqual(10);
  expect(server.requests.length).toBeLessThan(60);
});

test('a user who may not list across namespaces gets a watch in each', async () => {
  const objects = fleet(6, 'Progressing', 6);
  const server = await startApiServer(...objects);
  server.may = (_, plural, namespace) => plural === 'databases' && namespace !== undefined;
  const wait = start(['wait', '-f', '-'], { ...server, stdin: manifestsOf(objects) });
  await server.watched(6);
  server.put(...fleet(6, 'Applied', 6));
  expect((await wait.result).code).toBe(0);
});

test('a Claim that loses its label is still waited for', async () => {
  const server = await startApiServer(...fleet(2, 'Progressing'));
  const wait = start(['wait', 'db', '-l', 'team=shop', '--fail-after=0'], server);
  await wait.says('Progressing');
  const [unlabelled] = fleet(1, 'Failed');
  server.put({ ...unlabelled, metadata: { ...unlabelled.metadata, labels: {} } });
  await wait.says('has not reported on this edit yet');
  server.put(...fleet(2, 'Applied'));
  expect((await wait.result).code).toBe(0);
});
