import type { Health } from '../../api/feedback.ts';
import { type KubeObject, specOf } from '../../kube/object.ts';
import { asList, getPath } from '../../util/json.ts';
import { healthy, pending } from '../verdict.ts';

export function judgeIngress(object: KubeObject): Health {
  return asList(getPath(object, ['status', 'loadBalancer', 'ingress'])).length > 0
    ? healthy('AddressAssigned', 'its load balancer has an address')
    : pending('AwaitingAddress', 'its load balancer has no address yet');
}

export function judgeService(service: KubeObject): Health {
  return specOf(service).type === 'LoadBalancer'
    ? judgeIngress(service)
    : healthy('Exists', 'it exists, and needs no load balancer');
}
