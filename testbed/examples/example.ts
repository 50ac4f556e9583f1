// Reads the folders of examples/ that `crossplane render` can run.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, parseAllDocuments } from 'yaml';
import type { Plain } from '../grpc/protobuf.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));
const RESOURCE_NAME = 'crossplane.io/composition-resource-name';

/** The cluster at one moment: after Crossplane applied the stage before, and a user or a provider did the next thing. */
export interface Stage {
  name: string;
  folder: string;
  /** What has just happened, from the comment that opens xr.yaml. */
  story: string;
  xr: Plain;
  observed: Record<string, Plain>;
  required: Plain[];
}

export interface Example {
  name: string;
  folder: string;
  pipeline: Plain[];
  stages: Stage[];
}

export const compositionNameOf = (object: Plain): string => object.metadata?.annotations?.[RESOURCE_NAME];

export const byCompositionName = (objects: Plain[]): Record<string, Plain> =>
  Object.fromEntries(objects.filter(compositionNameOf).map((object) => [compositionNameOf(object), object]));

export const parseObjects = (text: string): Plain[] => parseAllDocuments(text).flatMap((doc) => doc.toJS() ?? []);

export const readText = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

export const loadExamples = (): Example[] =>
  foldersOf(EXAMPLES)
    .filter((name) => existsSync(join(EXAMPLES, name, 'composition.yaml')))
    .map(loadExample);

export function loadExample(name: string): Example {
  const folder = join(EXAMPLES, name);
  const { pipeline } = parse(readFileSync(join(folder, 'composition.yaml'), 'utf8')).spec;
  return { name, folder, pipeline, stages: foldersOf(folder).map((stage) => loadStage(folder, stage)) };
}

function loadStage(example: string, name: string): Stage {
  const folder = join(example, name);
  const xr = readFileSync(join(folder, 'xr.yaml'), 'utf8');
  return {
    name,
    folder,
    story: /^# (.*)/.exec(xr)?.[1] ?? name,
    xr: parse(xr),
    observed: byCompositionName(parseObjects(readText(join(folder, 'observed.yaml')))),
    required: parseObjects(readText(join(folder, 'required.yaml'))),
  };
}

const foldersOf = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

/** What the steps before ours hand on at each stage, kept so that the demo and the unit tests need only Node. */
export const recordingOf = (example: Example): string => join(example.folder, 'earlier-steps.yaml');

export function recordedDesired(example: Example, stage: Stage): Plain {
  if (example.pipeline.length === 1) return {};
  const desired = parse(readText(recordingOf(example)))?.[stage.name];
  if (!desired) throw new Error(`${recordingOf(example)} lacks ${stage.name}. Run: npm run test:e2e -- recording -u`);
  return desired;
}
