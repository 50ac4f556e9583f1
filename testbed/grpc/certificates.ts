// Node can sign but has no way to write a certificate, so this spells out the little DER that one needs.

import { generateKeyPairSync, type KeyObject, randomBytes, sign, X509Certificate } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** PEM texts: a certificate, its key, and the CA to trust. */
export interface Identity {
  cert: string;
  key: string;
  ca: string;
}

export interface Terms {
  /** What the certificate is good for: both, unless this says otherwise. An empty list leaves the extension out. */
  uses?: (keyof typeof USES)[];
  /** From when and until when, in days from now. */
  days?: [number, number];
  /** Signed with its own key, though it names the CA as its issuer. */
  isForged?: boolean;
}

export interface Authority {
  ca: string;
  /** A certificate for `localhost` and 127.0.0.1, followed by the intermediate ones that lead to the CA. */
  issue(name?: string, terms?: Terms): Identity;
  /** An authority whose certificates lead to the same CA. */
  intermediate(name: string): Authority;
}

/** Crossplane's CA and all its certificates have this one name, and no key identifiers. */
export const CROSSPLANE = 'Crossplane';

const USES = { server: '2b06010505070301', client: '2b06010505070302' };

export function createAuthority(name = `Test CA ${randomBytes(4).toString('hex')}`, days?: Terms['days']): Authority {
  const root = newHolder(name);
  return authorityOf(root, certify(root, root, authorityExtensions(), days), '');
}

function authorityOf(issuer: Holder, ca: string, chain: string): Authority {
  return {
    ca,
    issue(name = 'localhost', { uses = ['server', 'client'], days, isForged } = {}) {
      const subject = newHolder(name);
      const hosts = extension('551d11', sequence(der(0x82, Buffer.from('localhost')), der(0x87, hex('7f000001'))));
      const usage = uses.length > 0 ? [extension('551d25', sequence(...uses.map((use) => oid(USES[use]))))] : [];
      const key = subject.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
      const signer = isForged ? { ...subject, name: issuer.name } : issuer;
      return { cert: certify(subject, signer, [hosts, ...usage], days) + chain, key, ca };
    },
    intermediate(name) {
      const subject = newHolder(name);
      return authorityOf(subject, ca, certify(subject, issuer, authorityExtensions()) + chain);
    },
  };
}

function authorityExtensions(): Buffer[] {
  const isAuthority = extension('551d13', sequence(TRUE), TRUE);
  const signsCertificates = extension('551d0f', der(0x03, hex('0106')), TRUE);
  return [isAuthority, signsCertificates];
}

/** Writes tls.crt, tls.key and ca.crt, and gives the directory. */
export function writeIdentity(directory: string, { cert, key, ca }: Identity): string {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'tls.crt'), cert);
  writeFileSync(join(directory, 'tls.key'), key);
  writeFileSync(join(directory, 'ca.crt'), ca);
  return directory;
}

interface Holder {
  name: Buffer;
  publicKey: KeyObject;
  privateKey: KeyObject;
}

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const hex = (digits: string) => Buffer.from(digits, 'hex');
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const oid = (digits: string) => der(0x06, hex(digits));
const extension = (id: string, value: Buffer, ...critical: Buffer[]) =>
  sequence(oid(id), ...critical, der(0x04, value));
const TRUE = der(0x01, hex('ff'));
const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));
const VERSION_3 = der(0xa0, der(0x02, hex('02')));

function daysFromNow(days: number): Buffer {
  const digits = new Date(Date.now() + days * 86_400_000).toISOString().replace(/\D/g, '');
  return der(0x17, Buffer.from(`${digits.slice(2, 14)}Z`));
}

function newHolder(commonName: string): Holder {
  const name = sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(commonName)))));
  return { name, ...generateKeyPairSync('ec', { namedCurve: 'P-256' }) };
}

function certify(subject: Holder, issuer: Holder, extensions: Buffer[], days = [-1, 30]): string {
  const serial = der(0x02, hex('01'), randomBytes(8));
  const validity = sequence(...days.map(daysFromNow));
  const publicKey = subject.publicKey.export({ type: 'spki', format: 'der' });
  const claims = [serial, ECDSA_WITH_SHA256, issuer.name, validity, subject.name, publicKey];
  const body = sequence(VERSION_3, ...claims, der(0xa3, sequence(...extensions)));
  const signature = der(0x03, hex('00'), sign('sha256', body, issuer.privateKey));
  return new X509Certificate(sequence(body, ECDSA_WITH_SHA256, signature)).toString();
}
