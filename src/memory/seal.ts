import { createHmac, randomBytes } from 'node:crypto';

let key: Uint8Array | string = randomBytes(32);

/** With a key that all replicas share, such as that of the server's certificate, seals outlast a restart. */
export function sealWith(lastingKey: Uint8Array | string): void {
  key = lastingKey;
}

const macOf = (text: string): string => createHmac('sha256', key).update(`seal:${text}`).digest('hex').slice(0, 8);

/** A hash of a secret that may be stored in the open: without the server's key, no guess can be tested against it. */
export const sealOf = (secret: string, salt: string): string => `${macOf('')}.${macOf(`${salt}:${secret}`)}`;

/** Undefined if the seal was made with another key. */
export function isSealOf(seal: string, secret: string, salt: string): boolean | undefined {
  return seal.startsWith(`${macOf('')}.`) ? seal === sealOf(secret, salt) : undefined;
}
