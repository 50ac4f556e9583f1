import { compose } from '../../src/compose/compose.ts';
import { loadInput } from '../../src/input/load.ts';
import { renderOutputs } from '../../src/outputs/outputs.ts';
import { renderStatus } from '../../src/outputs/status.ts';
import { NOW, requestOf } from '../../testbed/simulator/call.ts';

const mapValues = (map, change) => Object.fromEntries([...map].map(([key, value]) => [key, change(value)]));

export const xrWith = (spec = {}, metadata = {}) => ({
  apiVersion: 'example.org/v1',
  kind: 'XApp',
  metadata: { name: 'app', ...metadata },
  spec,
});

export const managed = (kind, forProvider = {}, atProvider = undefined) => ({
  apiVersion: 'aws.example.org/v1',
  kind,
  spec: { forProvider },
  ...(atProvider && { status: { atProvider } }),
});

export const secretWith = (data, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'creds', ...metadata },
  data: Object.fromEntries(Object.entries(data).map(([key, text]) => [key, Buffer.from(text).toString('base64')])),
});

/** A cluster's answer to the question for the XRD, by the major version of its Crossplane. */
export const xrdOn = (version) => ({
  'feedback.fn.crossplane.io/xrd-xapps': [
    {
      kind: 'CompositeResourceDefinition',
      spec: {
        group: 'example.org',
        names: { kind: 'XApp' },
        versions: [{ name: 'v1', schema: { openAPIV3Schema: {} } }],
        ...(version === 'v2' && { scope: 'LegacyCluster' }),
      },
    },
  ],
});

/** Runs the Input's stages alone, on what `call` takes, with the verdict given rather than reached. */
export function render(given) {
  const { claim, previous, remembers = true, now = NOW, feedback = { phase: 'Applied' } } = given;
  const request = requestOf({ xr: xrWith(), ...given });
  const composed = compose(request, loadInput(request.input), claim, given.removed);
  const status = renderStatus(composed, feedback);
  const outputs = renderOutputs(composed, { feedback, previous, remembers, now });
  return {
    ...outputs,
    composed,
    status: status.status,
    desired: mapValues(composed.resources, ({ object }) => object),
    ready: mapValues(composed.resources, ({ ready }) => ready),
    holds: Object.fromEntries(composed.holds),
    required: Object.fromEntries(composed.required),
    connection: outputs.connectionDetails && mapValues(outputs.connectionDetails, (bytes) => `${Buffer.from(bytes)}`),
    unmet: [...composed.unmet, ...status.unmet],
    awaiting: [...status.awaiting, ...outputs.awaiting],
    problems: [...composed.problems, ...status.problems, ...outputs.problems].map(({ message }) => message),
  };
}

/** What one template gives as a status field. */
export function outcomeOf(template, given = {}) {
  const { status, awaiting, problems } = render({ ...given, input: { ...given.input, status: { out: template } } });
  return { value: status.out, awaiting, problems };
}
