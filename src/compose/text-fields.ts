import { isBuiltIn, isManaged, isWrapper, type KubeObject } from '../kube/object.ts';
import { getKey, isObject, type Json, setKey } from '../util/json.ts';

/** The paths that take only text, in any kind that has a pod template or another object within it. `#` is any item. */
const IN_ANY_KIND = /\.metadata\.(labels|annotations)\.[^.]*$|[cC]ontainers\.#\.(env\.#\.value|args\.#|command\.#)$/;

/** The same for Kubernetes' own kinds, with the kind first. */
const IN_BUILT_IN =
  /^(ConfigMap\.data|Secret\.stringData|Service\.spec\.selector)\.[^.]*$|\.(nodeSelector|matchLabels)\.[^.]*$|\.(exec\.command\.#|(httpHeaders|tolerations)\.#\.value|matchExpressions\.#\.values\.#)$/;

/** Only its end is kept, so that long keys cannot make each test of it slow. */
const pathTo = (key: string, parent: string): string => `${parent.slice(-80)}.${key.slice(0, 40).replaceAll('.', '_')}`;

/** Turns a number or a boolean into text where the API server takes nothing else, as in `PORT: ${xr.spec.port}`. */
export function withTextFields(object: KubeObject): KubeObject {
  if (isManaged(object) && !isWrapper(object)) return object;
  const takesText = (path: string) => IN_ANY_KIND.test(path) || (isBuiltIn(object) && IN_BUILT_IN.test(path));

  const convert = (value: Json | undefined, path: string): Json | undefined => {
    if (typeof value === 'number' || typeof value === 'boolean') return takesText(path) ? `${value}` : value;
    if (Array.isArray(value)) return value.map((item) => convert(item, pathTo('#', path)) ?? null);
    if (!isObject(value)) return value;
    if (path === 'Object.spec.forProvider.manifest') return withTextFields(value);
    const converted: KubeObject = {};
    for (const key of Object.keys(value)) setKey(converted, key, convert(getKey(value, key), pathTo(key, path)));
    return converted;
  };
  return convert(object, `${object.kind}`) as KubeObject;
}
