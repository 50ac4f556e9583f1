import { describe, expect, it } from 'vitest';
import { quote } from '../../src/secrets/quote.ts';

describe('a quote from a cluster', () => {
  it.each([
    ['dial postgres://admin:hunter2@db:5432/app', 'dial postgres://admin:[redacted]@db:5432/app'],
    ['line 9: token: abcdefghijklmnopqrstuvwxyz', 'line 9: token: [redacted]'],
    ['client-key-data: TFMwdExTMUNSVWRKVGlCU1UwRQ==', 'client-key-data: [redacted]'],
    ['password=\x1b[1mhunter2\x1b[0m is wrong', 'password=[redacted] is wrong'],
    [`CREATE ROLE "app" PASSWORD 'hunter' LOGIN`, `CREATE ROLE "app" PASSWORD '[redacted]' LOGIN`],
    ['clone https://Zq7xK2w9LmZq7xK2w9Lm@example.org/a', 'clone https://[redacted]@example.org/a'],
    ['postgres://app:12#hunter@db/app', 'postgres://app:[redacted]@db/app'],
    [
      '.stringData.pin: expected string, got &value.valueUnstructured{Value:73519264}',
      '.stringData.pin: expected string, got &value.valueUnstructured{Value:[redacted]}',
    ],
    ['DB_PASS=hunter', 'DB_PASS=[redacted]'],
    ['map[password:hunter user:app]', 'map[password:[redacted] user:app]'],
    ['<password>hunter</password>', '<password>[redacted]</password>'],
    ['"masterPassword": 48291376', '"masterPassword": [redacted]'],
    ['Password:\n  hunter2', 'Password: [redacted]'],
    ['~ password   = "old" -> "new"', '~ password = [redacted]'],
  ])('loses what has the shape of a credential: %j', (text, shown) => {
    expect(quote(text)).toBe(shown);
  });

  it('stays on its line, and cannot steer a terminal', () => {
    const text = '\x1b[31mError:\x1b[0m big\r\n::error::forged\u2028✓\x07 \x9b2J\u202edone\n';
    expect(quote(text)).toBe('Error: big ::error::forged ✓ done');
  });

  it('keeps the head and the tail of a long text', () => {
    const shown = quote(`cannot update: ${'😀 '.repeat(20_000)}the quota is used up`, 100);
    expect(shown).toMatch(/^cannot update: .* … .*the quota is used up$/u);
    expect(shown.length).toBeLessThanOrEqual(100);
    expect(Buffer.from(shown).toString()).toBe(shown);
  });

  it('shows no end of a secret that the cut would have split', () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${'QUJD'.repeat(10_000)}\n-----END PRIVATE KEY-----`;
    expect(quote(`cannot parse ${key}: bad`, 100)).toBe('cannot parse [redacted]: bad');
  });
});
