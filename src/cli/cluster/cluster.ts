import { setMaxListeners } from 'node:events';
import { messageOf } from '../../server/log.ts';
import { print } from '../terminal.ts';
import { Api } from './api.ts';
import { Discovery } from './discovery.ts';
import { isTransient } from './errors.ts';
import type { ConfigOptions } from './kubeconfig.ts';
import { pause } from './pause.ts';

export interface Cluster {
  api: Api;
  discovery: Discovery;
  defaultNamespace: string;
}

const RETRY_MS = 1000;
/** For `wait`, which goes on by itself, and tells the user of trouble that lasts longer. */
const QUICK_RETRIES_SECONDS = 1.5;
const ONE_LOOK_PATIENCE_SECONDS = 30;

/** `signal` ends every request, present and future. A read that meets trouble is repeated for `patience` seconds. */
export async function connect(
  options: ConfigOptions,
  signal: AbortSignal,
  patience = QUICK_RETRIES_SECONDS,
): Promise<Cluster> {
  // The client library is slow to load, and work on files needs none of it.
  const [{ loadContext }, { Transport }] = await Promise.all([import('./kubeconfig.ts'), import('./transport.ts')]);
  setMaxListeners(0, signal);
  const context = loadContext(options);
  const api = new Api(new Transport(context, signal), patience);
  const defaultNamespace = context.config.getContextObject(context.config.currentContext)?.namespace ?? 'default';
  return { api, discovery: new Discovery(api), defaultNamespace };
}

/** Repeats work that meets trouble which may pass, for up to `seconds`, and tells the user of each new trouble. */
export async function persist<T>({ api }: Cluster, seconds: number, work: () => Promise<T>): Promise<T> {
  const limit = Date.now() + seconds * 1000;
  for (let said = ''; ; await pause(RETRY_MS, api.signal)) {
    try {
      return await work();
    } catch (error) {
      if (!isTransient(error) || Date.now() >= limit || api.signal.aborted) throw error;
      if (messageOf(error) !== said) print([[`note: ${messageOf(error)}; trying again`]], process.stderr);
      said = messageOf(error);
    }
  }
}

/** For a command that looks once. Trouble repeats only the request that met it, unless that cannot be repeated alone. */
export async function lookOnce<T>(options: ConfigOptions, work: (cluster: Cluster) => Promise<T>): Promise<T> {
  const requests = new AbortController();
  try {
    const cluster = await connect(options, requests.signal, ONE_LOOK_PATIENCE_SECONDS);
    return await persist(cluster, ONE_LOOK_PATIENCE_SECONDS, () => work(cluster));
  } finally {
    requests.abort();
  }
}
