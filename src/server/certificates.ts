import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { ServerCredentials } from '@grpc/grpc-js';
import { type Log, messageOf } from './log.ts';

const FILES = { cert: 'tls.crt', key: 'tls.key', ca: 'ca.crt' } as const;
const POLL_MS = 1000;
/** How long changed files must stay as they are before they count as written. */
const SETTLE_MS = 200;

type Bundle = Record<keyof typeof FILES, string>;

/** Mutual TLS from a directory, following its files as they are replaced. Connections that exist are left alone. */
export class RotatingCredentials extends ServerCredentials {
  private readonly directory: string;
  private readonly log: Log;
  private current: Bundle;
  private lastFault: string | undefined;

  /** Throws if the files are missing or unusable. */
  constructor(directory: string, log: Log) {
    const bundle = readBundle(directory);
    checkBundle(bundle, directory);
    super({ requestCert: true, rejectUnauthorized: true }, bundle);
    this.directory = directory;
    this.log = log;
    this.current = bundle;
    this.poll();
  }

  override _equals(other: ServerCredentials): boolean {
    return this === other;
  }

  /** Polls by content, because a watch is lost when Kubernetes swaps the symlink above the files. */
  private poll(unsettled?: Bundle): void {
    setTimeout(() => this.poll(this.reload(unsettled)), unsettled ? SETTLE_MS : POLL_MS).unref();
  }

  /** Gives files that have changed and are yet to be seen a second time. */
  private reload(unsettled?: Bundle): Bundle | undefined {
    try {
      const bundle = readBundle(this.directory);
      if (!isSame(bundle, this.current)) {
        if (!unsettled || !isSame(bundle, unsettled)) return bundle;
        checkBundle(bundle, this.directory);
        this.current = bundle;
        this.updateSecureContextOptions(bundle);
        this.log.info('Loaded new certificates', { validTo: new X509Certificate(bundle.cert).validTo });
      }
      this.lastFault = undefined;
    } catch (error) {
      if (messageOf(error) !== this.lastFault)
        this.log.warn('Keeping the old certificates', { error: messageOf(error) });
      this.lastFault = messageOf(error);
    }
    return undefined;
  }
}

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
  const block = /-----BEGIN ([A-Z0-9 ]+)-----[^-]*-----END \1-----/g;
  const certificates = pem.match(block)?.filter((text) => text.includes(' CERTIFICATE-')) ?? [];
  try {
    for (const certificate of certificates) new X509Certificate(certificate);
  } catch {
    return false;
  }
  return certificates.length > 0 && !/-----|^-+$/m.test(pem.replace(block, ''));
}
