import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { getPath } from '../../../src/util/json.ts';
import { createAuthority } from '../../../testbed/grpc/certificates.ts';
import { API_VERSION } from './objects.ts';
import { directoryWith, eventually } from './run.ts';

const TYPES = [
  { name: 'databases', kind: 'Database', namespaced: true, shortNames: ['db'], categories: ['claim'] },
  { name: 'databases/status', kind: 'Database', namespaced: true },
  { name: 'xdatabases', kind: 'XDatabase', namespaced: false, categories: ['composite'] },
  { name: 'apps', kind: 'App', namespaced: true, categories: ['composite'] },
];
const GROUPS = {
  'sql.example.org/v1': [
    // A provider's kind often has the name of a Claim.
    { name: 'databases', kind: 'Database', namespaced: false, categories: ['managed'] },
    { name: 'instances', kind: 'Instance', namespaced: false, categories: ['managed'] },
  ],
  [API_VERSION]: TYPES,
  'example.org/v1beta1': TYPES,
  'apps/v1': [{ name: 'deployments', kind: 'Deployment', namespaced: true }],
  'kubernetes.crossplane.io/v1alpha2': [
    { name: 'objects', kind: 'Object', namespaced: false, categories: ['managed'] },
  ],
  'pkg.crossplane.io/v1': [{ name: 'functions', kind: 'Function', namespaced: false, categories: ['crossplane'] }],
  'apiextensions.crossplane.io/v1': [
    { name: 'compositions', kind: 'Composition', namespaced: false, shortNames: ['comp'], categories: ['crossplane'] },
    { name: 'compositionrevisions', kind: 'CompositionRevision', namespaced: false, categories: ['crossplane'] },
  ],
};
const CORE = ['ConfigMap', 'Pod', 'Event'].map((kind) => ({ name: `${kind.toLowerCase()}s`, kind, namespaced: true }));
const VERSIONS = { ...GROUPS, v1: CORE };
const ROUTE = /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+))?(?:\/([^/]+))?(?:\/([^/]+))?$/;

const DATABASES = { resource: 'databases', responseKind: { kind: 'Database' }, scope: 'Namespaced' };
const AGGREGATED = {
  items: [{ metadata: { name: 'example.org' }, versions: [{ version: 'v1', resources: [DATABASES] }] }],
};

const kubeconfigFor = (server, name = 'test', { cluster = {}, user = { token: 'token' } } = {}) =>
  JSON.stringify({
    clusters: [{ name, cluster: { server, ...cluster } }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: 'shop' } }],
    'current-context': name,
  });

export const sendStatus = (response, code, reason, message, headers = {}) =>
  response.writeHead(code, headers).end(JSON.stringify({ kind: 'Status', code, reason, message }));

const keyOf = ({ apiVersion, kind, metadata }) => `${apiVersion}/${kind}/${metadata.namespace}/${metadata.name}`;

const hasLabels = ({ labels = {} }, selector) =>
  (selector?.split(',') ?? []).every((term) => {
    const [label, value] = term.split('=');
    return label in labels && (value === undefined || labels[label] === value);
  });

const hasFields = (object, selector) =>
  (selector?.split(',') ?? []).every((term) => {
    const [path, value] = term.split('=');
    return getPath(object, path.split('.')) === value;
  });

export const authority = createAuthority();
const identity = authority.issue();

/** Just enough of an API server, on loopback: discovery, get, list and watch. */
export async function startApiServer(...initial) {
  const objects = new Map(initial.map((object) => [keyOf(object), object]));
  const watches = new Set();
  /** A list's version is the number of events so far. */
  const events = [undefined];
  const mock = {
    /** Earlier states of objects, which can be listed by their exact version. */
    history: [],
    may: (_verb, _plural, _namespace) => true,
    /** Sees each request first, and gives something truthy if it has dealt with it. */
    intercept: (_request, _response) => false,
    requests: [],
    connections: 0,
    /** Serves only the aggregated form of discovery. */
    aggregated: false,
    discoverable: true,
  };

  function answer(url, response) {
    const send = (body) => response.writeHead(200).end(JSON.stringify(body));
    const noSuchPath = () => response.writeHead(404).end('404 page not found');
    const forbid = (message) => sendStatus(response, 403, 'Forbidden', message);
    if (url.pathname === '/apis') {
      if (mock.aggregated) return send(AGGREGATED);
      return send({ groups: Object.keys(GROUPS).map((groupVersion) => ({ versions: [{ groupVersion }] })) });
    }
    const [, core, apiVersion = core, namespace, plural, name] = ROUTE.exec(url.pathname) ?? [];
    if (!VERSIONS[apiVersion]) return noSuchPath();
    if (!plural && !mock.discoverable) return forbid('discovery is forbidden');
    if (!plural) return mock.aggregated ? noSuchPath() : send({ resources: VERSIONS[apiVersion] });

    const query = Object.fromEntries(url.searchParams);
    const verb = name ? 'get' : query.watch ? 'watch' : 'list';
    if (!mock.may(verb, plural, namespace)) return forbid(`${plural} is forbidden: cannot ${verb}`);
    const { kind } = VERSIONS[apiVersion].find((type) => type.name === plural);
    const selects = (object) =>
      object.apiVersion === apiVersion &&
      object.kind === kind &&
      (!namespace || object.metadata.namespace === namespace) &&
      hasFields(object, name ? `metadata.name=${name}` : query.fieldSelector) &&
      hasLabels(object.metadata, query.labelSelector);

    if (verb === 'watch') {
      const tell = (event) => selects(event.object) && response.write(`${JSON.stringify(event)}\n`);
      const watch = { tell, response };
      response.writeHead(200).flushHeaders();
      response.on('close', () => watches.delete(watch));
      for (const event of events.slice(Number(query.resourceVersion))) tell(event);
      return watches.add(watch);
    }
    if (query.resourceVersionMatch === 'Exact') {
      const items = mock.history.filter(({ metadata }) => metadata.resourceVersion === query.resourceVersion);
      return items.length > 0 ? send({ items }) : sendStatus(response, 410, 'Expired', 'too old');
    }
    const items = [...objects.values()].filter(selects);
    if (verb === 'get') return items[0] ? send(items[0]) : sendStatus(response, 404, 'NotFound', 'not found');
    const from = Number(query.continue ?? 0);
    const to = from + Number(query.limit ?? items.length);
    const metadata = { resourceVersion: `${events.length}`, continue: to < items.length ? `${to}` : undefined };
    return send({ metadata, items: items.slice(from, to) });
  }

  function handle(request, response) {
    mock.requests.push({ url: request.url, headers: request.headersDistinct, time: Date.now() });
    if (!mock.intercept(request, response)) answer(new URL(request.url, 'http://127.0.0.1'), response);
  }

  async function serve(server) {
    const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
    const stop = () => server.close().closeAllConnections();
    server.on('connection', () => mock.connections++);
    await listen(0);
    onTestFinished(stop);
    const { port } = server.address();
    return { port, stop, resume: () => listen(port) };
  }

  const served = await serve(https.createServer({ ...identity, requestCert: true, rejectUnauthorized: false }, handle));
  const url = `https://127.0.0.1:${served.port}`;
  const trust = { 'certificate-authority-data': btoa(authority.ca) };
  const kubeconfig = ({ name, cluster, user } = {}) =>
    kubeconfigFor(url, name, { cluster: { ...trust, ...cluster }, user });
  /** The environment for a kubeconfig with other settings, and with files beside it. */
  const envWith = (settings, files = {}) => ({
    KUBECONFIG: join(directoryWith({ config: kubeconfig(settings), ...files }), 'config'),
  });

  function notify(type, object) {
    events.push({ type, object });
    for (const { tell } of watches) tell({ type, object });
  }

  return Object.assign(mock, served, {
    url,
    kubeconfig,
    envWith,
    env: envWith(),
    /** Serves the same over plain HTTP, as `kubectl proxy` does. */
    plainUrl: async () => `http://127.0.0.1:${(await serve(http.createServer(handle))).port}`,
    watched: (count = 1) => eventually(() => watches.size >= count),
    /** Changes an object with no event, as happens between two watches. */
    putUnseen: (object) => objects.set(keyOf(object), object),
    put(...changed) {
      for (const object of changed) {
        objects.set(keyOf(object), object);
        notify('MODIFIED', object);
      }
    },
    remove(...gone) {
      for (const object of gone) {
        objects.delete(keyOf(object));
        notify('DELETED', object);
      }
    },
    withWatches: (act) => [...watches].map(({ response }) => act(response)),
  });
}
