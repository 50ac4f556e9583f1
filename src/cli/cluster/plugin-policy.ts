import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { asList, asString, isObject } from '../../util/json.ts';
import { readSettings } from './settings.ts';

function kubercPath(): string | undefined {
  const { KUBERC, KUBECTL_KUBERC } = process.env;
  if (KUBERC === 'off' || KUBECTL_KUBERC === 'false') return undefined;
  const usual = join(homedir(), '.kube', 'kuberc');
  return KUBERC || (existsSync(usual) ? usual : undefined);
}

/** The file that a command stands for. */
function programOf(command: string): string {
  if (/[/\\]/.test(command)) return resolve(command);
  const places = (process.env.PATH ?? '').split(delimiter).map((directory) => resolve(directory, command));
  return places.find((path) => existsSync(path)) ?? command;
}

/** Throws if the user's kuberc does not let a kubeconfig run this command. A policy that is misspelt allows nothing. */
export function requireAllowed(command: string): void {
  const path = kubercPath();
  const { credentialPluginPolicy: policy, credentialPluginAllowlist: list } = path ? readSettings('kuberc', path) : {};
  if ((policy || 'AllowAll') === 'AllowAll' && !list) return;
  const allowed = asList(list)
    .filter(isObject)
    .flatMap((entry) => asString(entry.command ?? entry.name) ?? []);
  if (policy === 'Allowlist' && allowed.map(programOf).includes(programOf(command))) return;
  throw new Error(`the credentialPluginPolicy of ${path} does not allow it`);
}
