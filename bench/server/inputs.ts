import type { Plain } from '../../testbed/grpc/protobuf.ts';
import { keyOf } from './objects.ts';

export const INPUT_TYPE = { apiVersion: 'feedback.fn.crossplane.io/v1beta1', kind: 'Input' };
const arn = '${observed["part-0"].status.atProvider.arn}';

export const INPUT = {
  ...INPUT_TYPE,
  readiness: 'Health',
  status: { arn, ids: '${select("part-*").map(s, s.status.atProvider.id)}' },
  conditions: [
    {
      type: 'NetworkReady',
      status: '${observed["part-0"].status.atProvider.id != ""}',
      reason: 'Observed',
      message: 'The network is in ${xr.spec.region}',
    },
  ],
};

export const MESSAGES_INPUT = {
  ...INPUT_TYPE,
  status: { arn, messages: '${select("*").map(r, condition(r, "Ready").message)}' },
};

/**
 * 17 KB with 180 expressions, for an XR of 30 resources or more. One expression in `ownEvery` is in no other Input.
 * They all give the same values, so that one XR can be sent with any of them.
 */
export function largeInput(id: number, ownEvery = 3): Plain {
  const mark = (i: number) => (i % ownEvery === 0 ? 1000 * (id + 1) : 100) + i;
  const each = (length: number, make: (i: number) => Plain) => Array.from({ length }, (_, i) => make(i));
  const named = (length: number, prefix: string, make: (i: number) => Plain) =>
    Object.fromEntries(each(length, (i) => [`${prefix}${i}`, make(i)]));
  const managed = (i: number) => `observed["${keyOf((i % 6) * 5 + (i % 4))}"]`;
  return {
    ...INPUT,
    variables: named(
      10,
      'prefix',
      (i) => `\${xr.spec.?prefix${i}.orValue(xr.spec.size > ${10 * mark(i)} ? "big" : "net")}`,
    ),
    status: {
      arn,
      outputs: named(30, 'service', (i) => ({
        id: `\${${managed(i)}.status.atProvider.?id.orValue("pending-${mark(i)}")}`,
        url: `https://\${variables.prefix${i % 10}}.\${coalesce(${managed(i)}.spec.forProvider.region, "r${mark(i)}")}.example.org`,
        documentation: `https://docs.example.org/${i}`,
      })),
    },
    health: each(40, (i) => ({
      match: { apiVersion: `team${id}.example.org/*`, kind: `Service${i}` },
      healthyWhen: `self.status.phase == "Running" && self.status.readyMembers >= ${mark(i)}`,
      unhealthyWhen: `self.status.?failures.orValue(0) > ${mark(i)}`,
    })),
  };
}

/** function-patch-and-transform copies one field of one resource to the XR's status. */
export const PEER_INPUT = {
  apiVersion: 'pt.fn.crossplane.io/v1beta1',
  kind: 'Resources',
  resources: [
    {
      name: keyOf(0),
      patches: [{ type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.arn', toFieldPath: 'status.arn' }],
    },
  ],
};
