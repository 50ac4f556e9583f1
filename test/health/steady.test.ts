import { expect, test } from 'vitest';
import { steadied } from '../../src/health/steady.ts';

const uuid = (n) => `${n}f0c1d2e-aa${n}b-4c3d-9e8f-0123456789ab`;

test.each([
  ['AWS', (n) => `StatusCode: 400, RequestID: ${uuid(n)}, api error InvalidParameterValue`, 'InvalidParameterValue'],
  ['S3', (n) => `RequestID: 8QK${n}ZT, HostID: x${n}Jb+Q/w==, api error AccessDenied`, 'AccessDenied'],
  ['EC2', (n) => `UnauthorizedOperation. Encoded authorization failure message: Zk${n}_a-Q`, 'UnauthorizedOperation'],
  ['an AWS session', (n) => `arn:aws:sts::111122223333:assumed-role/ci/179800000${n}123456789 may not`, '111122223333'],
  ['a signature', (n) => `Signature expired: 20261229T10000${n}Z is too early`, 'Signature expired'],
  [
    'Entra',
    (n) => `AADSTS700016 Trace ID: ${uuid(n)} Correlation ID: ${uuid(n)} Timestamp: 2026-12-29 10:00:0${n}Z`,
    'AADSTS700016',
  ],
  [
    'Azure',
    (n) => `SkuNotAvailable. The tracking id is '${uuid(n)}'. Please retry after '${n}0' seconds`,
    'SkuNotAvailable',
  ],
  [
    'Google',
    (n) => `Error waiting for operation-179800000${n}123-5f${n}a-77b: no capacity. Help Token: Ab${n}_x`,
    'no capacity',
  ],
  ['JSON in a string', (n) => `{\\"requestId\\": \\"${uuid(n)}\\", \\"code\\": \\"Denied\\"}`, 'Denied'],
  ['an HTTP date', (n) => `locked until Tue, 29 Dec 2026 10:00:0${n} GMT`, 'locked until'],
  ['a Go time', (n) => `expired at 2026-12-29 10:00:0${n}.5 +0000 UTC m=+${n}.25, renew it`, 'renew it'],
  ['a socket', (n) => `read tcp 10.0.0.4:5123${n}->10.0.0.9:5432: connection reset`, '10.0.0.9:5432'],
  ['a pointer', (n) => `unexpected value (*string)(0xc000a1b2${n}0)`, 'unexpected value'],
  [
    'Terraform',
    (n) => `Summary: no such bucket. To see the full error run: echo "H4sIAAA${n}+/w==" | base64 -d`,
    'no such bucket',
  ],
  ['a count', (n) => `attempt ${n} failed, retrying in ${n}.5s`, 'failed'],
])('two attempts read the same, and keep their cause: %s', (_, error, cause) => {
  expect(steadied(error(1))).toBe(steadied(error(2)));
  expect(steadied(error(1))).toContain(cause);
});

test.each([
  `principal ${uuid(1)} does not exist in subscription ${uuid(2)}`,
  'the request id is missing',
  'engine version 8.0.35 cannot be changed to 5.7.44 on port 3306',
])('what names the cause stays: %s', (error) => {
  expect(steadied(error)).toBe(error);
});
