import { relative } from 'node:path';
import type { Reporter, TestModule } from 'vitest/node';

export interface Outcome {
  verdict: string;
  /** From the truth to the verdict. It is negative for an Unverified that did not wait. */
  lagMs: number;
}

/** What a test hands to the summary, in its `meta`. */
export interface Figures {
  outcomes?: Outcome[];
  early?: number;
  /** From the provider's last write to Applied, for several ordinary edits. */
  delaysMs?: number[];
  /** Breaker tokens, by what they were spent on. */
  tokens?: Record<string, number[]>;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] as number;

const seconds = (milliseconds: number) =>
  Number.isFinite(milliseconds) ? `${(milliseconds / 1000).toFixed(1)} s` : '';

function table(heads: string[], rows: unknown[][]): string[] {
  const lines = [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length > 0 ? [...lines, ''] : [];
}

function testsOf(module: TestModule) {
  const file = relative('test/providers', module.moduleId).replace('.test.ts', '');
  return [...module.children.allTests()].map((test) => ({
    file,
    name: test.name,
    passed: test.result().state === 'passed',
    ...(test.meta() as Figures),
  }));
}

type Played = ReturnType<typeof testsOf>;

const scenarioRow = ({ file, name, passed, outcomes = [] }: Played[number]) => [
  file,
  name,
  `${passed ? '' : '**wrong** '}${outcomes.map(({ verdict }) => verdict).join(', ')}`,
  outcomes.map(({ lagMs }) => seconds(lagMs)).join(', '),
];

function totalRow(scenarios: Played) {
  const lags = scenarios.flatMap(({ outcomes = [] }) => outcomes.map(({ lagMs }) => Math.max(lagMs, 0)));
  return [
    scenarios[0]?.file,
    scenarios.length,
    scenarios.filter(({ passed }) => passed).length,
    scenarios.reduce((sum, { early = 0 }) => sum + early, 0),
    seconds(median(lags)),
    seconds(Math.max(...lags)),
    seconds(median(scenarios.flatMap(({ delaysMs = [] }) => delaysMs))),
  ];
}

const tokenRows = ({ name, tokens = {} }: Played[number]) =>
  Object.entries(tokens).map(([what, all]) => [name, what, median(all), `${Math.min(...all)}–${Math.max(...all)}`]);

/** Prints the figures of a run as Markdown, for docs/testing.md. */
export default class Summary implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const files = modules.toSorted((a, b) => a.moduleId.localeCompare(b.moduleId)).map(testsOf);
    const suites = files.map((tests) => tests.filter(({ outcomes }) => outcomes)).filter(({ length }) => length > 0);
    const lines = [
      ...table(['Suite', 'Scenario', 'Verdicts', 'Lag'], suites.flat().map(scenarioRow)),
      ...table(
        ['Suite', 'Scenarios', 'Right', 'Early', 'Median lag', 'Largest lag', 'Ordinary edit'],
        suites.map(totalRow),
      ),
      ...table(['Object', 'Change', 'Median tokens', 'Range'], files.flat().flatMap(tokenRows)),
    ];
    console.log(lines.join('\n'));
  }
}
