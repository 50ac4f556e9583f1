import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { type Log, messageOf } from './log.ts';

const FILES = { cert: 'tls.crt', key: 'tls.key', ca: 'ca.crt' } as const;
const POLL_MS = 1000;
/** How long changed files must stay as they are before they count as written. */
const SETTLE_MS = 200;
const PEM_BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----[^-]*-----END \1-----/g;

/** PEM texts. */
export type Bundle = Record<keyof typeof FILES, string>;

/** Throws if the files are missing or unusable. */
export function loadCertificates(directory: string): Bundle {
  const bundle = readBundle(directory);
  checkBundle(bundle, directory);
  return bundle;
}

/** Calls `use` whenever the files have been replaced by usable ones. */
export function followCertificates(directory: string, first: Bundle, use: (bundle: Bundle) => void, log: Log): void {
  let current = first;
  let lastFault: string | undefined;

  /** Gives files that have changed and are yet to be seen a second time. */
  function reload(unsettled?: Bundle): Bundle | undefined {
    try {
      const bundle = readBundle(directory);
      if (!isSame(bundle, current)) {
        if (!unsettled || !isSame(bundle, unsettled)) return bundle;
        checkBundle(bundle, directory);
        use(bundle);
        current = bundle;
        log.info('Loaded new certificates', { validTo: new X509Certificate(bundle.cert).validTo });
      }
      lastFault = undefined;
    } catch (error) {
      if (messageOf(error) !== lastFault) log.warn('Keeping the old certificates', { error: messageOf(error) });
      lastFault = messageOf(error);
    }
    return undefined;
  }

  // Polls by content, because a watch is lost when Kubernetes swaps the symlink above the files.
  function poll(unsettled?: Bundle): void {
    setTimeout(() => poll(reload(unsettled)), unsettled ? SETTLE_MS : POLL_MS).unref();
  }
  poll();
}

/** Throws if one of them is damaged. */
export const certificatesIn = (pem: string): X509Certificate[] =>
  (pem.match(PEM_BLOCK) ?? [])
    .filter((text) => text.includes(' CERTIFICATE-'))
    .map((text) => new X509Certificate(text));

const isSame = (a: Bundle, b: Bundle): boolean => a.cert === b.cert && a.key === b.key && a.ca === b.ca;

function readBundle(directory: string): Bundle {
  const unreadable: string[] = [];
  const read = (name: string): string => {
    const path = join(directory, name);
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      unreadable.push(`${path} (${code === 'ENOENT' ? 'missing' : code})`);
      return '';
    }
  };
  const bundle = { cert: read(FILES.cert), key: read(FILES.key), ca: read(FILES.ca) };
  if (unreadable.length > 0) throw new Error(`cannot read ${unreadable.join(', ')}`);
  return bundle;
}

function checkBundle(bundle: Bundle, directory: string): void {
  // OpenSSL takes an empty or cut-off CA file without a word, and then turns every client away.
  for (const part of ['cert', 'ca'] as const) {
    if (!holdsWholeCertificates(bundle[part]))
      throw new Error(`${join(directory, FILES[part])} does not hold complete PEM certificates`);
  }
  try {
    if (!new X509Certificate(bundle.cert).checkPrivateKey(createPrivateKey(bundle.key))) throw new Error('they differ');
    createSecureContext(bundle);
  } catch (error) {
    throw new Error(`${join(directory, FILES.key)} is not a usable key for ${FILES.cert}: ${messageOf(error)}`);
  }
}

function holdsWholeCertificates(pem: string): boolean {
  try {
    return certificatesIn(pem).length > 0 && !/-----|^-+$/m.test(pem.replace(PEM_BLOCK, ''));
  } catch {
    return false;
  }
}
