import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { messageOf } from '../../server/log.ts';
import { asList, asObject, asString, getPath, type JsonObject } from '../../util/json.ts';
import { parseManifests } from '../files/manifests.ts';
import { decode } from '../files/text-file.ts';

export interface ConfigOptions {
  kubeconfig?: string;
  context?: string;
}

/** kubectl finds these relative to the kubeconfig. The client library does not know `tokenFile`, nor that. */
function locateCredentials(user: JsonObject, directory: string): void {
  const tokenFile = asString(user.tokenFile);
  if (tokenFile) user['auth-provider'] ??= { name: 'tokenFile', config: { tokenFile: resolve(directory, tokenFile) } };
  const exec = asObject(user.exec);
  if (typeof exec?.command === 'string' && /[/\\]/.test(exec.command)) exec.command = resolve(directory, exec.command);
}

function loadFile(path: string): KubeConfig {
  try {
    const content = parseManifests(decode(path, readFileSync(path)))[0]?.object ?? {};
    for (const entry of asList(content.users))
      locateCredentials(asObject(getPath(entry, ['user'])) ?? {}, dirname(path));
    const config = new KubeConfig();
    config.loadFromString(JSON.stringify(content), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(dirname(path));
    return config;
  } catch (error) {
    throw new Error(`cannot read the kubeconfig: ${messageOf(error)}`);
  }
}

/** As in kubectl, the first file to set something wins. */
function merge(configs: KubeConfig[]): KubeConfig {
  const merged = new KubeConfig();
  merged.loadFromOptions({
    clusters: configs.flatMap((config) => config.clusters),
    users: configs.flatMap((config) => config.users),
    contexts: configs.flatMap((config) => config.contexts),
    currentContext: configs.find((config) => config.currentContext)?.currentContext,
  });
  return merged;
}

/** Not the library's `loadFromDefault`, which ends up at localhost:8080 when it finds nothing. */
function find(flag: string | undefined): KubeConfig {
  const named = flag === undefined ? (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean) : [flag];
  const paths = named.length > 0 ? named : [join(homedir(), '.kube', 'config')];
  const present = paths.filter((path) => existsSync(path));
  if (present.length > 0) return merge(present.map(loadFile));
  if (named.length > 0 || !process.env.KUBERNETES_SERVICE_HOST) {
    throw new Error(`there is no kubeconfig at ${paths.join(' or ')}. Set KUBECONFIG or --kubeconfig.`);
  }
  const inPod = new KubeConfig();
  inPod.loadFromCluster();
  return inPod;
}

export function loadKubeConfig(options: ConfigOptions): KubeConfig {
  const config = find(options.kubeconfig);
  const name = options.context ?? config.currentContext;
  if (!config.getContextObject(name)) {
    const known = config.contexts.map((context) => context.name).join(', ') || 'none';
    const lack = name ? `no context "${name}"` : 'no current context';
    throw new Error(`the kubeconfig has ${lack}. Choose one with --context; it has: ${known}.`);
  }
  config.setCurrentContext(name);
  if (!config.getCurrentCluster()) throw new Error(`the kubeconfig has no server for context "${name}".`);
  return config;
}
