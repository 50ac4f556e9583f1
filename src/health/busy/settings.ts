import { isObject, type Json } from '../../util/json.ts';

/** Maps whose keys and values are the user's. The provider may add to them, so the spec alone does not give them away. */
const FREE_FORM =
  /^(attributes|body|data|dimensions|env|environment|headers|manifest|metadata|outputs?|parameters|tagsAll|values|vars)$|(^t|T)ag(s|List|Set)$|(^l|L)abels$|(^a|A)nnotations$|(^v|V)ariables$|(^s|S)elector$|^appSettings$/;

const NOT_THE_PRESENT =
  /^(default|desired|expected|initial|next|prev|previous|requested|target)(State|Status|Phase|Stage)|^previous|[hH]istory|[tT]ransition(s|Timestamps)$|(^e|E)vents$/;

/** Whether nothing below this key tells how the resource stands now. `feedback` is a nested XR's own verdict. */
export const isMute = (key: string): boolean => FREE_FORM.test(key) || NOT_THE_PRESENT.test(key) || key === 'feedback';

/** Whether the spec holds this value at these keys, in any item of the lists on the way. It is then only an echo. */
export function isSetting(spec: Json | undefined, keys: readonly string[], value: Json): boolean {
  if (Array.isArray(spec) && (keys.length > 0 || !Array.isArray(value))) {
    return spec.some((item) => isSetting(item, keys, value));
  }
  const [key, ...rest] = keys;
  if (key !== undefined) return isObject(spec) && isSetting(spec[key], rest, value);
  if (typeof value === 'object') return spec !== undefined;
  return typeof spec !== 'object' && String(spec).toLowerCase() === String(value).toLowerCase();
}
