import type { X509Certificate } from 'node:crypto';
import type { TLSSocket } from 'node:tls';

const CLIENT_AUTHENTICATION = '1.3.6.1.5.5.7.3.2';

/** Why this client must not be served, or undefined if it may be. */
export function reasonToRefuse(socket: TLSSocket, authorities: X509Certificate[]): string | undefined {
  const certificate = socket.getPeerX509Certificate();
  if (!certificate) return 'it showed no certificate';
  if (socket.authorized) return undefined;
  if (certificate.subject !== certificate.issuer)
    return `its certificate is not trusted (${socket.authorizationError})`;

  // Crossplane gives its CA and every certificate one subject, and no key identifier. OpenSSL takes those for
  // self-signed and never looks for their CA, so its checks are made here.
  const signers = authorities.filter(
    ({ ca, subject, publicKey }) => ca && subject === certificate.issuer && certificate.verify(publicKey),
  );
  if (signers.length === 0) return 'its certificate is not signed by the CA in ca.crt';
  if (!signers.some(isInDate)) return 'the CA in ca.crt has expired or is not valid yet';
  if (!isInDate(certificate)) return 'its certificate has expired or is not valid yet';
  // The same CA signs the server certificate of every function and provider.
  if (!certificate.keyUsage?.includes(CLIENT_AUTHENTICATION)) return 'its certificate is not meant for a client';
  return undefined;
}

const isInDate = ({ validFrom, validTo }: X509Certificate): boolean =>
  Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);
