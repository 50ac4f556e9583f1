/** The input starts on line 14, and `more` follows it. */
export const composition = (input = '', more = '') => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: databases
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XDatabase}
  mode: Pipeline
  pipeline:
    - step: feedback
      functionRef: {name: anything}
      input:
        apiVersion: feedback.fn.crossplane.io/v1beta1
        kind: Input
${input.replace(/^(?=.)/gm, '        ')}
${more}`;

export const XRD_HEAD = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.example.org
spec:
  group: example.org
  names: {kind: XDatabase, plural: xdatabases}
  claimNames: {kind: Database, plural: databases}
  versions:
`;

export const OWN = {
  claimGeneration: { type: 'integer' },
  feedback: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
};

export const xrd = (properties = OWN, more = {}) =>
  `${XRD_HEAD}    - ${JSON.stringify({ name: 'v1', schema: { openAPIV3Schema: { properties: { status: { properties, ...more } } } } })}\n`;
