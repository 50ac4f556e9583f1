// Writes what the function wanted at one stage into the files of the next, as Crossplane would into the cluster.

import { join } from 'node:path';
import { type Document, isMap, parseAllDocuments } from 'yaml';
import { ANNOTATION_PREFIX } from '../../src/api/feedback.ts';
import { deepEqual, getPath, isObject, type JsonObject } from '../../src/util/json.ts';
import type { Plain } from '../grpc/protobuf.ts';
import { compositionNameOf, readText, type Stage } from './example.ts';
import { isConnectionSecretOf, mapValues } from './run-step.ts';

/** Kubernetes reads YAML 1.1, in which text such as a time or `no` needs quotes. */
const documentsOf = (file: string) => parseAllDocuments(readText(file), { version: '1.1' });

const textOf = (documents: Document[]) =>
  documents.map((document) => document.toString({ lineWidth: 0, flowCollectionPadding: false })).join('');

/** The text that the stage's files should have. Comments and the providers' fields stay. */
export function carryOver(desired: Plain, stage: Stage): Record<'xr' | 'observed' | 'required', string> {
  const xr = documentsOf(join(stage.folder, 'xr.yaml'));
  // With no schema at hand, the function also writes a field that the examples' XRDs do not declare.
  const { observedGeneration: _, ...status } = desired.composite.resource.status;
  if (!deepEqual(stage.xr.status, status)) xr[0]?.set('status', status);

  const observed = documentsOf(join(stage.folder, 'observed.yaml'));
  for (const document of observed) {
    const wanted = desired.resources[compositionNameOf(document.toJS())]?.resource;
    if (!wanted) continue;
    dropOldStamps(document, wanted);
    apply(document, wanted, []);
  }

  const required = documentsOf(join(stage.folder, 'required.yaml'));
  const published = required.find((document) => isConnectionSecretOf(stage.xr, document.toJS()));
  const data = mapValues(desired.composite.connectionDetails, (bytes) => Buffer.from(bytes).toString('base64'));
  if (published) apply(published, { data }, []);

  return { xr: textOf(xr), observed: textOf(observed), required: textOf(required) };
}

function dropOldStamps(document: Document, wanted: Plain): void {
  for (const key of Object.keys(document.toJS().metadata.annotations)) {
    const path = ['metadata', 'annotations', key];
    if (key.startsWith(ANNOTATION_PREFIX) && getPath(wanted, path) === undefined) document.deleteIn(path);
  }
}

function apply(document: Document, wanted: JsonObject, parent: string[]): void {
  for (const [key, value] of Object.entries(wanted)) {
    const path = [...parent, key];
    if (isObject(value) && isMap(document.getIn(path))) apply(document, value, path);
    else if (!deepEqual(getPath(document.toJS(), path), value)) document.setIn(path, document.createNode(value));
  }
}
