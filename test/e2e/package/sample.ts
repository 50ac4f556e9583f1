/** A call whose answer needs the expression engine and the report, so that a part missing from the bundle shows. */
export const request = {
  meta: { tag: 'packaged' },
  observed: {
    composite: {
      resource: {
        apiVersion: 'example.org/v1',
        kind: 'XApp',
        metadata: { name: 'shop', generation: 1 },
        spec: { port: 8443 },
      },
    },
  },
  input: {
    apiVersion: 'feedback.fn.crossplane.io/v1beta1',
    kind: 'Input',
    status: { url: 'https://${xr.metadata.name}:${xr.spec.port}' },
  },
};

export const answer = {
  meta: { tag: 'packaged' },
  desired: { composite: { resource: { status: { url: 'https://shop:8443', feedback: { phase: 'Applied' } } } } },
};
