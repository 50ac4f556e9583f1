import { deepEqual, deepMerge, getPath } from '../../src/util/json.ts';
import { NOW } from '../simulator/call.ts';
import { fieldsV1Of, mergePatch, without } from './fields.ts';
import type { Write } from './format.ts';

const COMPOSER = 'apiextensions.crossplane.io/composed/0a1b';

export const timeIn = (seconds: number) => new Date(NOW.getTime() + seconds * 1000).toISOString().replace('.000', '');

const bodyOf = ({ metadata: _metadata, status: _status, ...body }) => body;

/** Keeps the time of each condition whose status and reason have not moved. */
export function dated(conditions, before, time: string) {
  return conditions.map((condition) => {
    const old = before?.find(({ type }) => type === condition.type);
    const isSame = old && old.status === condition.status && old.reason === condition.reason;
    return { lastTransitionTime: isSame ? old.lastTransitionTime : time, ...condition };
  });
}

function filledIn(status, generation: number) {
  return JSON.parse(JSON.stringify(status), (_key, value) => {
    if (typeof value !== 'string') return value;
    if (value === '$generation') return generation;
    return value.replaceAll('$generation', String(generation)).replaceAll('$later', timeIn(60));
  });
}

function statusFrom({ status, atProvider, conditions = [] }: Write) {
  if (!atProvider) return status;
  const usual = [
    { type: 'Ready', status: 'True', reason: 'Available' },
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess', observedGeneration: '$generation' },
  ].filter(({ type }) => !conditions.some((condition) => condition.type === type));
  return { ...status, atProvider, conditions: [...usual, ...conditions] };
}

/** A composed resource in the API server, whose fields Crossplane and a provider manage. */
export class ComposedResource {
  live;
  connectionDetails = {};
  private composer = { fields: {}, time: timeIn(0) };
  private provider = { fields: {}, time: timeIn(0) };
  private status;
  private created = timeIn(0);

  constructor(
    private readonly name: string,
    private readonly nextVersion: () => string,
  ) {}

  /** Crossplane takes a field from the provider by giving it a new value. Dropping it leaves it to the provider. */
  apply(object) {
    const { status: _status, ...fields } = object;
    const before = this.composer.fields;
    if (deepEqual(fields, before)) return;
    const isTaken = (path) => {
      const value = getPath(fields, path);
      return value !== undefined && !deepEqual(value, getPath(before, path));
    };
    this.provider.fields = without(this.provider.fields, isTaken);
    this.composer = { fields, time: timeIn(0) };
    this.store();
  }

  backdate(time: string) {
    this.created = time;
    this.composer.time = time;
  }

  write(write: Write, time: string) {
    if (write.spec) this.provider = { fields: mergePatch(this.provider.fields, { spec: write.spec }), time };
    this.store();
    const given = statusFrom(write);
    if (given) {
      const status = filledIn(given, this.live.metadata.generation);
      if (Array.isArray(status.conditions)) status.conditions = dated(status.conditions, this.status?.conditions, time);
      this.status = status;
    }
    this.connectionDetails = write.connectionDetails ?? this.connectionDetails;
    this.store();
  }

  private store() {
    const object = deepMerge(this.composer.fields, this.provider.fields);
    const { generation = 0, resourceVersion, uid = `uid-${this.nextVersion()}` } = this.live?.metadata ?? {};
    const metadata = {
      name: `db-${this.name}`,
      ...object.metadata,
      uid,
      resourceVersion,
      creationTimestamp: this.created,
      generation: this.live && deepEqual(bodyOf(object), bodyOf(this.live)) ? generation : generation + 1,
      managedFields: this.managedFields(object.apiVersion),
    };
    const next = { ...object, metadata, ...(this.status && { status: this.status }) };
    if (!deepEqual(next, this.live)) this.live = deepMerge(next, { metadata: { resourceVersion: this.nextVersion() } });
  }

  private managedFields(apiVersion: string) {
    const entry = (manager, operation, { fields: { apiVersion: _, kind: __, ...fields }, time }) => {
      return { manager, operation, apiVersion, time, fieldsType: 'FieldsV1', fieldsV1: fieldsV1Of(fields) };
    };
    const entries = [entry(COMPOSER, 'Apply', this.composer), entry('provider', 'Update', this.provider)];
    return entries.filter(({ fieldsV1 }) => Object.keys(fieldsV1).length > 0);
  }
}
