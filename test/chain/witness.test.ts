import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { call, NOW } from '../../testbed/simulator/call.ts';
import { PREFIX } from '../../testbed/simulator/world.ts';
import { ready } from './worlds.ts';

const cases = parse(readFileSync(new URL('witness-cases.yaml', import.meta.url), 'utf8'));
const xr = (generation) => ({ apiVersion: 'example.org/v1', kind: 'XThing', metadata: { generation } });

/** Writes the edit, and gives a function from atProvider to the response. Like render, it has no managedFields. */
function edited({ apiVersion = 'cloud.example.org/v1', kind = 'Thing', from, to, shown }) {
  const desired = (forProvider) => ({ it: { apiVersion, kind, spec: { forProvider } } });
  let written = call({ xr: xr(1), desired: desired(from) }).desired.it;
  const observe = (atProvider, now = NOW) => {
    const observed = { it: { ...written, status: { conditions: ready(), atProvider } } };
    const response = call({ xr: xr(2), desired: desired(to), observed }, now);
    written = response.desired.it;
    return response;
  };
  observe(shown);
  return observe;
}

const witnessIn = (response) => response.desired.it.metadata.annotations[`${PREFIX}witness`];

it.each(cases)('$why', (edit) => {
  const observe = edited(edit);
  expect(observe(edit.during ?? edit.shown).feedback.phase).toBe(edit.meanwhile ?? 'Progressing');
  if (edit.after) expect(observe(edit.after).feedback.applied).toMatchObject({ evidence: 'Confirmed' });
});

describe('the annotation', () => {
  const edit = { from: { size: 'small' }, to: { size: 'large' }, shown: { size: 'small' } };

  it('holds no value', () => {
    expect(witnessIn(edited(edit)(edit.shown))).toBe(
      '{"earlier":{"is":"Idle"},"edit":"cc76d8bd","needs":[{"is":"Value","outlook":"Sure","path":"size","was":"30069474"}],"since":"2024-01-01T00:00:00Z"}',
    );
  });

  it('is bounded, however much changes', () => {
    const labels = (value) => ({
      labels: Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`k${i}`, value])),
    });
    const observe = edited({ from: labels('a'), to: labels('b'), shown: labels('a') });
    expect(witnessIn(observe(labels('a'))).length).toBeLessThan(2000);
    expect(observe(labels('b')).feedback.phase).toBe('Applied');
  });

  it('has no deadline under render, whose files are of any age', () => {
    expect(edited(edit)(edit.shown, new Date('2030-01-01')).feedback.phase).toBe('Progressing');
  });

  it.each(['{', '[]', '{"paths":[{"path":7},null],"unproven":true}'])('proves nothing once it reads %s', (text) => {
    const desired = { it: { apiVersion: 'cloud.example.org/v1', kind: 'Thing', spec: { forProvider: {} } } };
    const written = call({ xr: xr(1), desired }).desired.it;
    written.metadata.annotations[`${PREFIX}witness`] = text;
    const observed = { it: { ...written, status: { conditions: ready(), atProvider: {} } } };
    expect(call({ xr: xr(1), desired, observed }).feedback.phase).toBe('Unverified');
  });
});

it('reads the owners of fields, and the state of the cloud, as often for 20 removed tags as for 2', () => {
  const readsFor = (count) => {
    const tags = Object.fromEntries(Array.from({ length: count }, (_, i) => [`k${i}`, 'v']));
    const desired = (forProvider) => ({ it: { apiVersion: 'example.org/v1', kind: 'Thing', spec: { forProvider } } });
    let reads = 0;
    const counting = (object, key, value) => {
      const get = () => {
        reads++;
        return value;
      };
      return Object.freeze(Object.defineProperty({ ...object }, key, { get, enumerable: true }));
    };
    const observe = (written, atProvider) => {
      const metadata = counting(written.metadata, 'managedFields', []);
      const status = { conditions: ready(), atProvider: counting(atProvider, 'state', 'available') };
      return call({ xr: xr(2), desired: desired({ tags: {} }), observed: { it: { ...written, metadata, status } } });
    };
    const created = call({ xr: xr(1), desired: desired({ tags }) }).desired.it;
    const rewritten = observe(created, { tags }).desired.it;
    expect(observe(rewritten, { tags: {} }).feedback.applied.evidence).toBe('Confirmed');
    return reads;
  };
  expect(readsFor(20)).toBe(readsFor(2));
});
