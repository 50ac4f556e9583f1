import { once } from '../util/once.ts';
import { CONVERSIONS } from './libraries/conversions.ts';
import { ENCODINGS } from './libraries/encodings.ts';
import { FORMAT } from './libraries/format.ts';
import type { Implementation } from './libraries/library.ts';
import { LISTS } from './libraries/lists.ts';
import { MAPS } from './libraries/maps.ts';
import { MATH } from './libraries/math.ts';
import { NETWORK } from './libraries/network.ts';
import { QUANTITY } from './libraries/quantity.ts';
import { REGEX } from './libraries/regex.ts';
import { RESOURCES } from './libraries/resources.ts';
import { SEMVER } from './libraries/semver.ts';
import { STRINGS } from './libraries/strings.ts';
import { TIME } from './libraries/time.ts';
import { URLS } from './libraries/url.ts';
import { YAML } from './libraries/yaml.ts';

export interface Overload {
  /** For each parameter, the types that it takes. The last stands for any further arguments. */
  takes: readonly (readonly string[])[];
  least: number;
  most: number;
  gives: string;
  call: Implementation;
}

const LIBRARIES = [
  CONVERSIONS,
  STRINGS,
  FORMAT,
  REGEX,
  LISTS,
  MAPS,
  MATH,
  TIME,
  ENCODINGS,
  YAML,
  RESOURCES,
  QUANTITY,
  URLS,
  NETWORK,
  SEMVER,
];

/** Every function, by name. Each can also be called as a method of its first argument. */
export const functions = once((): ReadonlyMap<string, readonly Overload[]> => {
  const byName = new Map<string, Overload[]>();
  for (const [signature, call] of LIBRARIES.flatMap((library) => Object.entries(library))) {
    const [name = '', list = '', gives = ''] = signature.split(/\(|\): /);
    const parameters = list.split(', ');
    const overload = {
      takes: parameters.map((parameter) => parameter.match(/\w+/g) ?? []),
      least: parameters.filter((parameter) => !parameter.endsWith('?')).length,
      most: list.endsWith('...') ? Infinity : parameters.length,
      gives,
      call,
    };
    byName.set(name, [...(byName.get(name) ?? []), overload]);
  }
  return byName;
});
