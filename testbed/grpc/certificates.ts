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

export interface Authority {
  ca: string;
  /** A certificate for `localhost` and 127.0.0.1, good for a server and for a client. */
  issue(name?: string): Identity;
}

export function createAuthority(): Authority {
  const issuer = newSubject(`Test CA ${randomBytes(4).toString('hex')}`);
  const isAuthority = extension('551d13', sequence(TRUE), TRUE);
  const signsCertificates = extension('551d0f', der(0x03, hex('0106')), TRUE);
  const ca = certify(issuer, issuer, [isAuthority, signsCertificates]);
  return {
    ca,
    issue(name = 'localhost') {
      const subject = newSubject(name);
      const hosts = extension('551d11', sequence(der(0x82, Buffer.from('localhost')), der(0x87, hex('7f000001'))));
      const serverAndClient = extension('551d25', sequence(oid('2b06010505070301'), oid('2b06010505070302')));
      const key = subject.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
      return { cert: certify(subject, issuer, [hosts, serverAndClient]), key, ca };
    },
  };
}

/** Writes tls.crt, tls.key and ca.crt, and gives the directory. */
export function writeIdentity(directory: string, { cert, key, ca }: Identity): string {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'tls.crt'), cert);
  writeFileSync(join(directory, 'tls.key'), key);
  writeFileSync(join(directory, 'ca.crt'), ca);
  return directory;
}

interface Subject {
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

function newSubject(commonName: string): Subject {
  const name = sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(commonName)))));
  return { name, ...generateKeyPairSync('ec', { namedCurve: 'P-256' }) };
}

function certify(subject: Subject, issuer: Subject, extensions: Buffer[]): string {
  const serial = der(0x02, hex('01'), randomBytes(8));
  const validity = sequence(daysFromNow(-1), daysFromNow(30));
  const publicKey = subject.publicKey.export({ type: 'spki', format: 'der' });
  const claims = [serial, ECDSA_WITH_SHA256, issuer.name, validity, subject.name, publicKey];
  const body = sequence(VERSION_3, ...claims, der(0xa3, sequence(...extensions)));
  const signature = der(0x03, hex('00'), sign('sha256', body, issuer.privateKey));
  return new X509Certificate(sequence(body, ECDSA_WITH_SHA256, signature)).toString();
}
