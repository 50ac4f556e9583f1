import type { Health } from '../../api/feedback.ts';
import { conditionOf, type KubeObject, statusOf } from '../../kube/object.ts';
import { failedBy, isFalse, isTrue, pendingOn } from '../condition.ts';
import { healthy, pending } from '../verdict.ts';

const NODE_TROUBLES = ['MemoryPressure', 'DiskPressure', 'PIDPressure', 'NetworkUnavailable'];

export function judgeNamespace(namespace: KubeObject): Health {
  return (statusOf(namespace).phase ?? 'Active') === 'Active'
    ? healthy('Active', 'it is active')
    : pending('Terminating', 'it is not active');
}

export function judgeNode(node: KubeObject): Health {
  const ready = conditionOf(node, 'Ready');
  if (isFalse(ready)) return failedBy(ready);
  const trouble = NODE_TROUBLES.map((type) => conditionOf(node, type)).find(isTrue);
  return trouble ? failedBy(trouble) : awaitCondition(node, 'Ready');
}

export function judgeCrd(crd: KubeObject): Health {
  if (isTrue(conditionOf(crd, 'Terminating'))) return pending('Deleting', 'it is being deleted');
  const names = conditionOf(crd, 'NamesAccepted');
  if (isFalse(names)) return failedBy(names);
  const violations = conditionOf(crd, 'NonStructuralSchema');
  return isTrue(violations) ? failedBy(violations) : awaitCondition(crd, 'Established');
}

/** Every reason for Available=False also shows while the server behind it starts, so none is a failure. */
export const judgeApiService = (service: KubeObject): Health => awaitCondition(service, 'Available');

function awaitCondition(object: KubeObject, type: string): Health {
  const condition = conditionOf(object, type);
  if (isTrue(condition)) return healthy(type, `${type} is True`);
  return condition ? pendingOn(condition) : pending('NotReady', `it has no ${type} condition yet`);
}
