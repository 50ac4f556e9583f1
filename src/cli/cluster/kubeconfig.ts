import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { asList, asObject, asString, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { readSettings } from './settings.ts';

/** kubectl's flags for reaching a cluster. */
export interface ConfigOptions {
  kubeconfig?: string;
  context?: string;
  server?: string;
  certificateAuthority?: string;
  token?: string;
  as?: string;
  asGroup?: string[];
  asUid?: string;
}

/** The chosen context. `user` and `cluster` are its entries as written, for the settings that the library drops. */
export interface KubeContext {
  config: KubeConfig;
  user: JsonObject;
  cluster: JsonObject;
}

const LONGEST_PATH = 255;
/** The settings that name a file. */
const FILES = { cluster: ['certificate-authority'], user: ['client-certificate', 'client-key', 'tokenFile'] };

/** kubectl finds files relative to the kubeconfig that names them. */
function makePathsAbsolute(content: JsonObject, directory: string): void {
  const locate = (holder: Json | undefined, keys: string[]) => {
    const settings = asObject(holder) ?? {};
    for (const key of keys) if (asString(settings[key])) settings[key] = resolve(directory, String(settings[key]));
  };
  for (const entry of asList(content.clusters)) locate(getPath(entry, ['cluster']), FILES.cluster);
  for (const entry of asList(content.users)) {
    locate(getPath(entry, ['user']), FILES.user);
    const exec = getPath(entry, ['user', 'exec']);
    if (/[/\\]/.test(asString(getPath(exec, ['command'])) ?? '')) locate(exec, ['command']);
  }
}

function readKubeconfig(path: string): JsonObject {
  const content = readSettings('kubeconfig', path);
  makePathsAbsolute(content, dirname(path));
  return content;
}

/** The error does not quote the path, as the usual mistake is to put the credential itself there. */
function requireFiles(settings: JsonObject, keys: string[]): void {
  const missing = keys.find((key) => settings[key] && !existsSync(String(settings[key])));
  if (missing) throw new Error(`the ${missing} of the kubeconfig names no file that exists.`);
}

function withFlags(
  cluster: JsonObject,
  user: JsonObject,
  flags: ConfigOptions,
): Record<'cluster' | 'user', JsonObject> {
  const { server, certificateAuthority, token, as, asGroup, asUid } = flags;
  const trust = certificateAuthority && {
    'certificate-authority': certificateAuthority,
    'certificate-authority-data': undefined,
    'insecure-skip-tls-verify': undefined,
  };
  return {
    cluster: { ...cluster, ...(server && { server }), ...trust },
    user: {
      ...user,
      ...(token && { token, tokenFile: undefined }),
      ...(as && { as }),
      ...(asGroup && { 'as-groups': asGroup }),
      ...(asUid && { 'as-uid': asUid }),
    },
  };
}

/** As in kubectl, the first file to set something wins, and a flag wins over all files. */
function contextIn(files: JsonObject[], flags: ConfigOptions): KubeContext {
  const entries = (type: string) => files.flatMap((file) => asList(file[`${type}s`]).map(asObject));
  const find = (type: string, name: Json | undefined) =>
    asObject(entries(type).find((entry) => entry?.name === name)?.[type]);
  const name = flags.context ?? files.map((file) => file['current-context']).find(Boolean);
  const context = !name && flags.server ? {} : find('context', name);
  if (!context) {
    const known = entries('context').map((entry) => entry?.name);
    const lack = name ? `no context "${name}"` : 'no current context';
    throw new Error(`the kubeconfig has ${lack}. Choose one with --context; it has: ${known.join(', ') || 'none'}.`);
  }
  const { cluster, user } = withFlags(find('cluster', context.cluster) ?? {}, find('user', context.user) ?? {}, flags);
  if (!cluster.server) throw new Error(`the kubeconfig has no server for context "${name}".`);
  requireFiles(cluster, FILES.cluster);
  requireFiles(user, FILES.user);
  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      'current-context': 'chosen',
      contexts: [{ name: 'chosen', context: { ...context, cluster: 'chosen', user: 'chosen' } }],
      clusters: [{ name: 'chosen', cluster }],
      users: [{ name: 'chosen', user: { ...user, exec: undefined } }],
    }),
  );
  return { config, user, cluster };
}

/** Not the library's `loadFromDefault`, which ends up at localhost:8080 when it finds nothing. */
export function loadContext(flags: ConfigOptions): KubeContext {
  const { kubeconfig, context, server } = flags;
  const named = kubeconfig ? [kubeconfig] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const paths = named.length > 0 ? named : [join(homedir(), '.kube', 'config')];
  const present = paths.filter((path) => existsSync(path));
  if (present.length > 0 || (server && !kubeconfig)) return contextIn(present.map(readKubeconfig), flags);
  // A CI system's variable often holds the kubeconfig's text, which must not be quoted.
  if (paths.some((path) => /[\n{]/.test(path) || path.length > LONGEST_PATH)) {
    throw new Error('KUBECONFIG and --kubeconfig take the path of a kubeconfig, not its text.');
  }
  if (named.length > 0 || context || !process.env.KUBERNETES_SERVICE_HOST) {
    throw new Error(`there is no kubeconfig at ${paths.join(' or ')}. Set KUBECONFIG or --kubeconfig.`);
  }
  const config = new KubeConfig();
  config.loadFromCluster();
  return { config, ...withFlags({}, {}, flags) };
}
