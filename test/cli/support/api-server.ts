import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { API_VERSION } from './objects.ts';
import { directoryWith, eventually } from './run.ts';

const TYPES = [
  { name: 'databases', kind: 'Database', namespaced: true, shortNames: ['db'], categories: ['claim'] },
  { name: 'databases/status', kind: 'Database', namespaced: true },
  { name: 'xdatabases', kind: 'XDatabase', namespaced: false, categories: ['composite'] },
];
const GROUPS = {
  // A provider's kind often has the name of a Claim.
  'sql.example.org/v1': [{ name: 'databases', kind: 'Database', namespaced: false, categories: ['managed'] }],
  [API_VERSION]: TYPES,
  'example.org/v1beta1': TYPES,
};

const DATABASES = { resource: 'databases', responseKind: { kind: 'Database' }, scope: 'Namespaced' };
const AGGREGATED = {
  items: [{ metadata: { name: 'example.org' }, versions: [{ version: 'v1', resources: [DATABASES] }] }],
};

export const kubeconfigFor = (server, name = 'test') =>
  JSON.stringify({
    clusters: [{ name, cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name, user: { token: 'token' } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: 'shop' } }],
    'current-context': name,
  });

const keyOf = ({ apiVersion, kind, metadata }) => `${apiVersion}/${kind}/${metadata.namespace}/${metadata.name}`;

/** Just enough of an API server, on loopback: discovery, get, list and watch. */
export async function startApiServer(...initial) {
  const objects = new Map(initial.map((object) => [keyOf(object), object]));
  const watches = new Set();
  const mock = {
    /** Earlier states of objects, which can be listed by their exact version. */
    history: [],
    may: (_verb, _plural) => true,
    tokens: new Set(),
    /** Serves only the aggregated form of discovery. */
    aggregated: false,
    discoverable: true,
  };

  function answer(url, response) {
    const send = (code, body) => response.writeHead(code).end(JSON.stringify(body));
    if (url.pathname === '/apis') {
      if (mock.aggregated) return send(200, AGGREGATED);
      return send(200, { groups: Object.keys(GROUPS).map((groupVersion) => ({ versions: [{ groupVersion }] })) });
    }
    const route = /^\/apis\/([^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?(?:\/([^/]+))?(?:\/([^/]+))?$/.exec(url.pathname);
    const [, apiVersion, namespace, plural, name] = route ?? [];
    if (!GROUPS[apiVersion]) return send(404, {});
    if (!plural && !mock.discoverable) return send(403, { message: 'discovery is forbidden' });
    if (!plural) return mock.aggregated ? send(404, {}) : send(200, { resources: GROUPS[apiVersion] });

    const query = Object.fromEntries(url.searchParams);
    const verb = name ? 'get' : query.watch ? 'watch' : 'list';
    if (!mock.may(verb, plural)) return send(403, { message: `${plural} is forbidden: cannot ${verb}` });
    const { kind } = GROUPS[apiVersion].find((type) => type.name === plural);
    const wanted = name ?? query.fieldSelector?.split('=')[1];
    const [label, value] = query.labelSelector?.split('=') ?? [];
    const selects = ({ metadata, ...object }) =>
      object.apiVersion === apiVersion &&
      object.kind === kind &&
      metadata.namespace === namespace &&
      (!wanted || metadata.name === wanted) &&
      (!label || metadata.labels?.[label] === value);

    if (verb === 'watch') {
      const watch = { selects, response };
      response.writeHead(200).flushHeaders();
      response.on('close', () => watches.delete(watch));
      return watches.add(watch);
    }
    if (query.resourceVersionMatch === 'Exact') {
      const items = mock.history.filter(({ metadata }) => metadata.resourceVersion === query.resourceVersion);
      return items.length > 0 ? send(200, { items }) : send(410, { message: 'too old' });
    }
    const items = [...objects.values()].filter(selects);
    if (verb === 'list') return send(200, { metadata: { resourceVersion: '1' }, items });
    return items[0] ? send(200, items[0]) : send(404, { message: 'not found' });
  }

  const server = createServer((request, response) => {
    mock.tokens.add(request.headers.authorization);
    answer(new URL(request.url, 'http://127.0.0.1'), response);
  });
  const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  await listen(0);
  onTestFinished(stop);
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}`;

  function notify(type, object) {
    for (const watch of watches)
      if (watch.selects(object)) watch.response.write(`${JSON.stringify({ type, object })}\n`);
  }

  return Object.assign(mock, {
    url,
    env: { KUBECONFIG: join(directoryWith({ config: kubeconfigFor(url) }), 'config') },
    watched: (count = 1) => eventually(() => watches.size >= count),
    /** Changes an object with no event, as happens between two watches. */
    putUnseen: (object) => objects.set(keyOf(object), object),
    put(object) {
      objects.set(keyOf(object), object);
      notify('MODIFIED', object);
    },
    remove(object) {
      objects.delete(keyOf(object));
      notify('DELETED', object);
    },
    withWatches: (act) => [...watches].map(({ response }) => act(response)),
    stop,
    resume: () => listen(port),
  });
}
