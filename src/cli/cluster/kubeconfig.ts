import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from '../../server/log.ts';
import { asList, asObject, asString, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { parseManifests } from '../files/manifests.ts';
import { decode } from '../files/text-file.ts';

export interface ConfigOptions {
  kubeconfig?: string;
  context?: string;
}

/** The chosen context. `user` and `cluster` are its entries as written, for the settings that the library drops. */
export interface KubeContext {
  config: KubeConfig;
  user: JsonObject;
  cluster: JsonObject;
}

/** kubectl finds these files relative to the kubeconfig that names them. */
function makePathsAbsolute(content: JsonObject, directory: string): void {
  const locate = (holder: Json | undefined, ...keys: string[]) => {
    const settings = asObject(holder) ?? {};
    for (const key of keys) if (asString(settings[key])) settings[key] = resolve(directory, String(settings[key]));
  };
  for (const entry of asList(content.clusters)) locate(getPath(entry, ['cluster']), 'certificate-authority');
  for (const entry of asList(content.users)) {
    locate(getPath(entry, ['user']), 'client-certificate', 'client-key', 'tokenFile');
    const exec = getPath(entry, ['user', 'exec']);
    if (/[/\\]/.test(asString(getPath(exec, ['command'])) ?? '')) locate(exec, 'command');
  }
}

function readFile(path: string): JsonObject {
  try {
    const content = parseManifests(decode(path, readFileSync(path)))[0]?.object ?? {};
    makePathsAbsolute(content, dirname(path));
    return content;
  } catch (error) {
    throw new Error(`cannot read the kubeconfig: ${messageOf(error)}`);
  }
}

/** As in kubectl, the first file to set something wins. */
function contextIn(files: JsonObject[], flag: string | undefined): KubeContext {
  const entries = (type: string) => files.flatMap((file) => asList(file[`${type}s`]).map(asObject));
  const find = (type: string, name: Json | undefined) =>
    asObject(entries(type).find((entry) => entry?.name === name)?.[type]);
  const name = flag ?? files.map((file) => file['current-context']).find(Boolean);
  const context = find('context', name);
  if (!context) {
    const known = entries('context').map((entry) => entry?.name);
    const lack = name ? `no context "${name}"` : 'no current context';
    throw new Error(`the kubeconfig has ${lack}. Choose one with --context; it has: ${known.join(', ') || 'none'}.`);
  }
  const [cluster, user = {}] = [find('cluster', context.cluster), find('user', context.user)];
  if (!cluster?.server) throw new Error(`the kubeconfig has no server for context "${name}".`);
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
export function loadContext({ kubeconfig, context }: ConfigOptions): KubeContext {
  const named = kubeconfig ? [kubeconfig] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const paths = named.length > 0 ? named : [join(homedir(), '.kube', 'config')];
  const present = paths.filter((path) => existsSync(path));
  if (present.length > 0) return contextIn(present.map(readFile), context);
  if (named.length > 0 || context || !process.env.KUBERNETES_SERVICE_HOST) {
    throw new Error(`there is no kubeconfig at ${paths.join(' or ')}. Set KUBECONFIG or --kubeconfig.`);
  }
  const config = new KubeConfig();
  config.loadFromCluster();
  return { config, user: {}, cluster: {} };
}
