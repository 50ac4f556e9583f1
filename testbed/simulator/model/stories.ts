// What the model plays: a setup, and a few events. A story holds no other chance, so it can be shrunk and played again.
import fc from 'fast-check';

export const REFUSED = ['refused', 'unheard-of'];
export const INVALID = 'invalid';

/** What a user can edit. Each field starts at its first value, and has few, so that edits often go back to one. */
export const FIELDS = {
  size: ['small', 'large', 'medium'],
  disk: [10, 20, 30],
  /** The cloud may add a minor version. */
  version: ['15', '16', '17'],
  /** The cloud shows only a hash. */
  script: ['one', 'two', 'three'],
  description: ['first', undefined, 'second'],
  /** A key of a map. */
  tag: [undefined, 'dev', 'prod'],
  /** The cloud has a default, so leaving it out asks for nothing. */
  window: [undefined, 'monday', 'tuesday'],
  /** A set, which the apply drops when it is empty. */
  policies: [['read'], [], ['write']],
  password: ['first', 'second', 'third'],
  /** Goes into a ConfigMap. */
  note: ['x', 'y', undefined],
  /** Goes into the ConfigMap by way of the XR's status. */
  routed: ['p', 'q'],
  /** Whether a second managed resource is composed. */
  replica: [true, false],
  /** Goes into a second managed resource, which the Input orders after the first. */
  nodes: ['old', 'new', 'newer'],
};

const oneOf = (...values) => fc.constantFrom(...values);
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const act = (name, more = {}) => fc.record({ act: fc.constant(name), ...more });

const change = (field, values = FIELDS[field]) => fc.tuple(fc.constant(field), oneOf(...values));
const changeOf = (...fields) => fc.oneof(...fields.map((field) => change(field)));
const edit = (changes) => act('edit', { changes: weighted([4, fc.tuple(changes)], [1, fc.tuple(changes, changes)]) });

const plain = changeOf('size', 'size', 'size', 'disk', 'note');
const refusal = change('size', [...REFUSED, ...REFUSED, INVALID]);
const metadata = fc.oneof(act('label'), act('annotate'));
/** The next operation takes two minutes, or longer than the deadline. */
const slow = act('slow', { seconds: oneOf(120, 2700) });
/** The next operation fails, though nothing is wrong with it. */
const trouble = act('trouble');
/** Someone changes the size by hand. `seconds` makes the correction slow. */
const drift = act('drift', {
  to: oneOf('by-hand', 'by-hand', 'large'),
  isNoticed: oneOf(true, true, true, false),
  seconds: oneOf(undefined, undefined, undefined, 2700),
});

/** Caches lag by seconds, but whatever reconciles can be away for longer. */
const lag = act('lag', { of: oneOf('all', 'all', 'resources', 'XR', 'Claim'), seconds: oneOf(1, 2, 5) });
const stall = (...who) => act('stall', { of: oneOf(...who), seconds: oneOf(3, 12, 40) });
const outage = stall('provider');
/** The provider's next write of the status meets a conflict. */
const lose = act('lose');
const upset = fc.oneof(lag, lag, outage, stall('Crossplane', 'syncer'), lose, lose, act('poll'));

/** Seconds since the event before. 'rest' waits for a verdict, and 'deadline' for the deadline to pass too. */
const ANY_TIME = oneOf('rest', 'rest', 0, 0.1, 0.3, 0.3, 1, 1, 2, 3, 5, 9, 20, 'deadline');
const SOON = oneOf(0.3, 0.3, 1, 2, 3, 5);
const AT_REST = oneOf('rest');

const UPJET = ['upjet'];
const MIRRORED = ['upjet', 'upjet', 'upjet', 'synchronous'];
const MANAGED = [...MIRRORED, 'unmirrored'];
const ALL = [...MANAGED, 'Object', 'Release'];

const edits = edit(plain);
const resize = edit(changeOf('size'));
const refused = edit(refusal);
const unshown = edit(changeOf('password', 'password', 'script'));
const fields = edit(changeOf('description', 'description', 'tag', 'tag', 'window', 'policies'));
const removal = edit(changeOf('replica'));
const nodes = edit(changeOf('nodes'));
const withNodes = (first) => act('edit', { changes: fc.tuple(first, change('nodes')) });
const upgrade = withNodes(change('size'));

/**
 * By kind of story: the kinds of resource, the event that it `opens` with, and those that follow. An event that is
 * listed twice comes twice as often.
 */
const THEMES = {
  ordinary: { kinds: ALL, after: AT_REST, events: [resize, resize, edit(changeOf('disk', 'routed')), refused] },
  overtaking: { kinds: MANAGED, events: [edits, edits, edits, resize, edit(changeOf('routed')), metadata, slow] },
  caches: { kinds: ALL, opens: lag, after: SOON, events: [resize, resize, resize, resize, edits, refused] },
  creation: { kinds: ALL, first: SOON, events: [edits, edits, fields, fields, unshown, refused, trouble] },
  refusal: { kinds: MANAGED, opens: refused, events: [edits, resize, resize, refused, refused, trouble, metadata] },
  outage: { kinds: UPJET, opens: refused, events: [resize, resize, resize, refused, outage, outage, trouble, lose] },
  drift: { kinds: MIRRORED, opens: drift, events: [edits, edits, resize, resize, drift, trouble] },
  fields: { kinds: MIRRORED, opens: fields, events: [fields, fields, fields, edits, edits, metadata] },
  respelling: { kinds: UPJET, events: [edit(changeOf('version', 'script')), edit(changeOf('script', 'size', 'disk'))] },
  unshown: { kinds: MANAGED, opens: unshown, events: [unshown, unshown, edits, edits, edits, metadata, slow] },
  removal: { kinds: MIRRORED, events: [removal, removal, removal, edits, edits, metadata, slow] },
  Object: { kinds: ['Object'], events: [edits, edits, resize, resize, resize, refused, metadata, slow] },
  Release: { kinds: ['Release'], events: [edits, edits, resize, resize, resize, refused, trouble, metadata, slow] },
  order: {
    kinds: ALL,
    first: oneOf('rest', 'rest', 'rest', 1, 5),
    events: [upgrade, upgrade, upgrade, nodes, resize, resize, withNodes(refusal), trouble, metadata, slow],
  },
  'ordinary order': { kinds: ALL, after: AT_REST, events: [upgrade, nodes, resize, withNodes(refusal)] },
};

export const THEME_NAMES = Object.keys(THEMES);

/** Whether each edit is made at rest, and nothing disturbs it. */
export const isOrdinary = (theme) => THEMES[theme].after === AT_REST;

/** The first choice of each is the plainest, which shrinking moves to. */
export const SETUP = {
  top: ['XR', 'XR', 'namespaced XR', 'Claim', 'Claim', 'Claim on v1'],
  hasFeedback: [true, true, true, false],
  /** Of crossplane-runtime. Before v1.20 no condition names a generation, and before v2.2 upjet's writes drop it. */
  runtime: ['v2.2', 'v2.2', 'v2.1', 'v1.19'],
  initialisesLate: [false, true],
  respells: [false, true],
  /** Whether the resource has writeConnectionSecretToRef. */
  publishes: [false, true],
  /** Whether a password changes by another key in the reference, and not by other data in the Secret. */
  repoints: [false, true],
  refusals: ['in the same words', 'name the value', 'have request ids'],
  skewSeconds: [0, 0, 0, -2, 2, -20, 20],
  cloudSeconds: [4, 1, 8],
  refusalSeconds: [1.5, 0.2, 6],
  /** From an edit of the Claim to its write on the XR. */
  syncSeconds: [0.05, 0.05, 2],
  readSeconds: [0.05, 0.05, 0.4, 1.5],
};

const setup = Object.fromEntries(Object.entries(SETUP).map(([key, values]) => [key, oneOf(...values)]));

function storiesOf(theme, isRough) {
  const { kinds, events, opens, after = ANY_TIME, first = AT_REST } = THEMES[theme];
  const usual = fc.oneof(...events);
  const timed = (event, time) => fc.tuple(time, event).map(([seconds, it]) => ({ after: seconds, ...it }));
  const later = isRough
    ? weighted([2, timed(usual, after)], [1, timed(upset, oneOf(0, 0, 1, 3))])
    : timed(usual, after);
  const opening = fc.tuple(
    isRough ? fc.array(timed(upset, fc.constant(0)), { maxLength: 1 }) : fc.constant([]),
    timed(opens ?? usual, fc.constant(0)),
    fc.array(later, { maxLength: isRough ? 6 : 4, size: 'max' }),
  );
  return fc.record({
    theme: fc.constant(theme),
    setup: fc.record({ kind: oneOf(...kinds), ...setup }),
    events: fc.tuple(first, opening).map(([start, parts]) => {
      const [head, ...rest] = parts.flat();
      return [{ ...head, after: start }, ...rest];
    }),
  });
}

const ARBITRARIES = Object.fromEntries(
  THEME_NAMES.map((theme) => [theme, [storiesOf(theme, false), storiesOf(theme, !isOrdinary(theme))]]),
);

/** Seeds take the themes in turn. */
export const themeOf = (seed) => THEME_NAMES[seed % THEME_NAMES.length];

/** In every other round, caches lag, reconcilers stall and writes are lost. */
export const storiesFor = (seed) => ARBITRARIES[themeOf(seed)][Math.floor(seed / THEME_NAMES.length) % 2];

export const isRough = ({ events }) => events.some(({ act }) => ['lag', 'stall', 'lose'].includes(act));
