import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { pathOf, promtool, read } from './files.ts';

const CASES = 'test/e2e/monitoring/rules.test.yaml';
const rules = read('rules.yaml').groups.flatMap((group) => group.rules);

test('promtool accepts the rules, and they pass their cases', async () => {
  expect(await promtool('check', 'rules', pathOf('rules.yaml'))).toContain(`${rules.length} rules found`);
  expect(await promtool('test', 'rules', CASES)).toContain('SUCCESS');
});

test('every alert fires in some case', () => {
  const cases = parse(readFileSync(CASES, 'utf8')).tests.flatMap((group) => group.alert_rule_test ?? []);
  const fired = cases.filter((check) => check.exp_alerts).map((check) => check.alertname);
  expect(new Set(fired)).toEqual(new Set(rules.flatMap(({ alert }) => alert ?? [])));
});

test('the manual names every alert and every recorded series', () => {
  const manual = readFileSync('docs/monitoring.md', 'utf8');
  expect(rules.map(({ alert, record }) => alert ?? record).filter((name) => !manual.includes(name))).toEqual([]);
});
