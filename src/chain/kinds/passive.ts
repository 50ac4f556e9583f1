import { isSecret, kindOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { storedDataOf } from '../../kube/secrets.ts';
import { asObject } from '../../util/json.ts';
import { IDLE } from '../change.ts';
import type { Kind } from './kind.ts';
import { other } from './other.ts';

/** A kind that no controller reports on, such as a ConfigMap or a Role. It is in effect once it is stored. */
export const passive: Kind = {
  ...other,
  isPassive: true,
  isSilent: () => false,
  readsOf: () => [],
  open: (_resource, carried) => ({ needs: [...carried], earlier: IDLE }),
  conclude: () => 'Written',

  dataOf(object) {
    const [kind, isSecretData] = [kindOf(object), isSecret(object)];
    if (!isSecretData && (kind !== 'ConfigMap' || object.apiVersion !== 'v1')) return undefined;
    return {
      names: [{ kind, name: nameOf(object), namespace: namespaceOf(object) }],
      entries: isSecretData ? storedDataOf(object) : (asObject(object.data) ?? {}),
      isSecret: isSecretData,
    };
  },
};
