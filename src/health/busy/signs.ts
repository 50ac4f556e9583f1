import { asList, asString, deepEqual, type Json, type JsonObject } from '../../util/json.ts';
import { meaningOf, wordsOf } from '../general/vocabulary.ts';
import { type Activity, concernsOthers, isWorkWord, namesWork } from './words.ts';

export const MAX_DEPTH = 6;

const STATE_KEY = /(^(state|status|phase|stage|lifecycle)|[a-zA-Z](State|Status|Phase|Stage))(Code|Name)?$/;
/** Where a state is an object, as in `state: {code: provisioning}`. */
const STATE_VALUE_KEY = /^(code|name|value|current)$/;

/** The state of one of these is busy when it is Running, which for a resource is the goal. */
const OPERATION = /(^o|O)peration|(^u|U)p(date|grade)|(^r|R)ollout|^provisioning/;
const UNDER_WAY = /^(accepted|running|started)$/i;

const ROUTINE = /^(?!running|missing|failing|warning).{3,}ing$|^(backup|optimization|update|upgrade)$/;

const BUSY_FLAG =
  /^isrollingupdate$|^(is|has)?(backfilling|busy|creating|deploying|modifying|pending|(upgrade)?processing|reconciling|resizing|restarting|updating|upgrading)$|inprogress$|pending(changes?|reboot|restart|updates?)$|(changes?|expansion|reboot|resize|restart|update)(pending|required)$/i;
const BUSY_LIST_KEY = /^(expanding|initializing|migrating|resizing|restarting|updating|upgrading)[A-Z]/;
const DONE_FLAG = /^(isStable|isReached|stable|upToDate)$/;

/** Keys with "pending" in them that hold a setting, a statistic, or work that the cloud itself has planned. */
const NOT_A_CHANGE = /count|days|duration|maintenance|period|seconds|since|time|window/i;

/** The names that a goal has beside what is reached so far, as `desiredCount` has beside `runningCount`. */
const GOALS: readonly [reached: RegExp, goals: string[]][] = [
  [
    /^(?:actual|current|running)(\w*(?:Capacity|Count|Image|Replicas|Revision|Size|State|Status|Version))$/,
    ['desired$1', 'target$1'],
  ],
  [/^latestReady(Revision\w*)$/, ['latestCreated$1', 'latest$1']],
];

/** Work that recurs, or is long past, and whose failure says nothing of an edit. */
export const ASIDE =
  /[bB]ackup|[sS]napshot|[eE]xecution|[iI]nvocation|[mM]aintenance|[sS]can|(^job|Job|^run|Run)(s|[A-Z]|$)/;

const PENDING_KEY = /^pending|Pending/;

const SIGN_KEYS = [STATE_KEY, BUSY_FLAG, DONE_FLAG, PENDING_KEY, /^observedGeneration$/, ...GOALS.map(([key]) => key)];
const ANY_SIGN_KEY = new RegExp(SIGN_KEYS.map(({ source }) => source).join('|'), 'i');

/** Most fields are no sign, and one test of the key is far cheaper than asking every sign about them. */
export const mayBeSign = (key: string, path: readonly string[]): boolean =>
  ANY_SIGN_KEY.test(key) || (path.length > 0 && STATE_VALUE_KEY.test(key));

/** One field, with the keys that lead to it. Lists are passed through, so that their order cannot move a message. */
interface Field {
  keys: readonly string[];
  value: Json;
  parent: JsonObject;
}

export type Sign = (field: Field) => Activity | undefined;

/** A key can be the user's text, which does not belong in a message. */
export const nameOf = ({ keys }: Pick<Field, 'keys'>): string =>
  keys.map((key) => (/^[A-Za-z][A-Za-z0-9]{0,47}$/.test(key) ? key : '*')).join('.');

export function stateOf({ keys, value }: Field): string | undefined {
  const [key = '', holder = ''] = keys.toReversed();
  return STATE_KEY.test(key) || (STATE_VALUE_KEY.test(key) && STATE_KEY.test(holder)) ? asString(value) : undefined;
}

export function busyState(field: Field): Activity | undefined {
  const state = stateOf(field);
  // An API's stage called staging is an environment.
  if (!state || /stage(name)?=staging$/i.test(`${field.keys.at(-1)}=${state}`)) return undefined;
  const words = wordsOf(state);
  const place = field.keys.slice(-2);
  // A sentence can mention work without naming a state.
  const isBusy = (words.length <= 6 && namesWork(words)) || (UNDER_WAY.test(state) && place.some(isOperation));
  const awaitsOthers = words.join() === 'pending' && field.keys.some(isAboutOthers);
  return isBusy && !awaitsOthers ? { message: `${nameOf(field)} shows work in progress`, quote: state } : undefined;
}

const isOperation = (key: string): boolean => OPERATION.test(key) && !/operational/i.test(key);
const isAboutOthers = (key: string): boolean => concernsOthers(wordsOf(key)) || /connection/i.test(key);

/** Beside a provider's word that the resource is unavailable, any activity at the top is taken for the cause. */
export function routineState(field: Field): Activity | undefined {
  const state = field.keys.length === 1 ? stateOf(field) : undefined;
  const words = wordsOf(state);
  const isRoutine = words.some((word) => ROUTINE.test(word) || isWorkWord(word)) && meaningOf(words) !== 'failure';
  return isRoutine ? { message: `${nameOf(field)} shows work in progress`, quote: state } : undefined;
}

export function busyFlag(field: Field): Activity | undefined {
  const { keys, value } = field;
  const isBusy = typeof value === 'boolean' && (value ? BUSY_FLAG : DONE_FLAG).test(keys.at(-1) ?? '');
  return isBusy ? { message: `${nameOf(field)} is ${value}, so its work has not ended` } : undefined;
}

/** As in `resizingPVC: [db-1]`. */
export function busyList(field: Field): Activity | undefined {
  const isBusy = asList(field.value).length > 0 && BUSY_LIST_KEY.test(field.keys.at(-1) ?? '');
  return isBusy ? { message: `${nameOf(field)} lists work in progress` } : undefined;
}

/** A part that has failed may be the very one that was edited, so the change cannot be called over. */
export function failedPart(field: Field): Activity | undefined {
  const state = stateOf(field);
  const words = wordsOf(state);
  const hasFailed =
    words.length <= 6 && (meaningOf(words) === 'failure' || /not.?found|rollback.?complete/i.test(state ?? ''));
  if (!hasFailed || field.keys.some((key) => ASIDE.test(key) || concernsOthers(wordsOf(key)))) return undefined;
  return { message: `${nameOf(field)} shows that the work has not succeeded`, quote: state };
}

/** As in `pendingModifiedValues: {class: large}`, or `pendingVersion` beside another `version`. */
export function pendingValue(field: Field): Activity | undefined {
  const { keys, value, parent } = field;
  const key = keys.at(-1) ?? '';
  if (!PENDING_KEY.test(key) || STATE_KEY.test(key) || NOT_A_CHANGE.test(key)) return undefined;
  if (typeof value === 'number' || typeof value === 'boolean' || concernsOthers(wordsOf(key))) return undefined;
  const twin = key.replace(/^pending(.)/, (_, first: string) => first.toLowerCase());
  const isInEffect = twin !== key && deepEqual(parent[twin], value);
  return holdsValue(value) && !isInEffect
    ? { message: `${nameOf(field)} holds a change that is not in effect` }
    : undefined;
}

/** Zeros and empty texts are how Go writes what is unset. A false among them is unset too, but alone it is a value. */
function holdsValue(value: Json): boolean {
  const leaves = leavesOf(value, MAX_DEPTH);
  const isSet = (leaf: Json | undefined) => Boolean(leaf) && !/^(none|false)$/i.test(String(leaf));
  return leaves.some(isSet) || (leaves.length > 0 && leaves.every((leaf) => leaf === false));
}

function leavesOf(value: Json | undefined, depth: number): (Json | undefined)[] {
  if (typeof value !== 'object' || value === null) return [value];
  return depth > 0 ? Object.values(value).flatMap((child) => leavesOf(child, depth - 1)) : [];
}

export function unreachedGoal(field: Field): Activity | undefined {
  const { keys, value, parent } = field;
  const key = keys.at(-1) ?? '';
  const isSet = (it: Json | undefined) => typeof it === 'number' || Boolean(asString(it));
  const [reached, goals = []] = GOALS.find(([pattern]) => pattern.test(key)) ?? [];
  if (!reached || !isSet(value)) return undefined;
  const falls = (goal: Json | undefined) => isSet(goal) && !isSameAs(String(goal), String(value));
  const isShort = goals.some((goal) => falls(parent[key.replace(reached, goal)]));
  return isShort ? { message: `${nameOf(field)} has not reached the goal beside it` } : undefined;
}

/** A goal of 1.31 is met by 1.31.4. */
const isSameAs = (goal: string, reached: string): boolean =>
  `${reached}.`.toLowerCase().startsWith(`${goal}.`.toLowerCase());

/** Some clouds have conditions of their own, and say Unknown while they work. */
export function openCondition(field: Field): Activity | undefined {
  const { keys, value, parent } = field;
  const isOpen = keys.slice(-2).join() === 'conditions,status' && parent.type === 'Ready' && value === 'Unknown';
  return isOpen ? { message: `${nameOf(field)} is Unknown for Ready` } : undefined;
}

/** Some clouds count generations as Kubernetes does. */
export function unseenGeneration(field: Field): Activity | undefined {
  const { keys, value, parent } = field;
  const numberOf = (count: Json | undefined) => (typeof count === 'object' ? 0 : Number(count));
  const isBehind = keys.at(-1) === 'observedGeneration' && numberOf(value) < numberOf(parent.generation);
  return isBehind ? { message: `${nameOf(field)} is behind the generation beside it` } : undefined;
}
