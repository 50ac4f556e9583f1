import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { asList, asObject, asString, getPath, type Json, type JsonObject } from '../../util/json.ts';
import { neverPrint } from '../terminal.ts';
import { ExecPlugin } from './exec-plugin.ts';
import type { KubeContext } from './kubeconfig.ts';

/** Node writes a header's characters as single bytes, and the API server reads them as UTF-8. */
const asHeader = (value: Json): string => Buffer.from(String(value)).toString('latin1');

function impersonationOf(user: JsonObject): OutgoingHttpHeaders {
  const extras = Object.entries(asObject(user['as-user-extra']) ?? {});
  const headers: [string, Json[]][] = [
    ['Impersonate-User', user.as ? [user.as] : []],
    ['Impersonate-Uid', user['as-uid'] ? [user['as-uid']] : []],
    ['Impersonate-Group', asList(user['as-groups'])],
    ...extras.map(([key, list]): [string, Json[]] => [`Impersonate-Extra-${encodeURIComponent(key)}`, asList(list)]),
  ];
  const present = headers.filter(([, values]) => values.length > 0);
  return Object.fromEntries(present.map(([name, values]) => [name, values.map(asHeader)]));
}

function clusterInfoOf(cluster: JsonObject): JsonObject {
  const file = asString(cluster['certificate-authority']);
  const extension = asList(cluster.extensions).find(
    (entry) => getPath(entry, ['name']) === 'client.authentication.k8s.io/exec',
  );
  return {
    ...cluster,
    'certificate-authority': undefined,
    'certificate-authority-data': cluster['certificate-authority-data'] ?? (file && readFileSync(file, 'base64')),
    extensions: undefined,
    config: getPath(extension, ['extension']),
  };
}

const hasOwnCredential = (user: JsonObject): boolean =>
  ['token', 'tokenFile', 'username', 'client-certificate', 'client-certificate-data'].some((key) => user[key]);

/** Who a request is from. The library does TLS, fixed credentials and auth providers, and this adds the rest. */
export class Credentials {
  private readonly plugin?: ExecPlugin;

  constructor(
    private readonly context: KubeContext,
    signal: AbortSignal,
  ) {
    const exec = asObject(context.user.exec);
    if (exec && !hasOwnCredential(context.user)) {
      this.plugin = new ExecPlugin(exec, () => clusterInfoOf(context.cluster), signal);
    }
  }

  /** While this is true, the terminal is the plugin's. */
  get isLoggingIn(): boolean {
    return this.plugin?.isRunning ?? false;
  }

  /** `renew` is there if other credentials can be had, should the server refuse these. */
  async forRequest(): Promise<{ options: RequestOptions; renew?: () => void }> {
    const { config, user } = this.context;
    const cluster = config.getCurrentCluster();
    const impersonation = impersonationOf(user);
    // Plain HTTP, as from `kubectl proxy`, gets no credentials unless the kubeconfig gives up on TLS.
    if (cluster?.server.startsWith('http:') && !cluster.skipTLSVerify) return { options: { headers: impersonation } };

    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    const issued = await this.plugin?.credential();
    const tokenFile = asString(user.tokenFile);
    const token = tokenFile ? readFileSync(tokenFile, 'utf8').trim() : asString(user.token) || issued?.token;
    const bearer = token && { Authorization: `Bearer ${token}` };
    const headers: OutgoingHttpHeaders = { ...(options.headers as OutgoingHttpHeaders), ...impersonation, ...bearer };
    options.headers = headers;
    neverPrint(`${headers.Authorization ?? ''}`.replace(/^\w+ /, ''));
    if (issued?.cert) Object.assign(options, { cert: issued.cert, key: issued.key });
    return { options, renew: issued && (() => this.plugin?.drop(issued)) };
  }
}
