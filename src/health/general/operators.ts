import type { Health } from '../../api/feedback.ts';
import { type Match, matches } from '../../api/match.ts';
import type { Matchers } from '../../input/health-rules.ts';
import { formatPath } from '../../kube/field-path.ts';
import { conditionsOf, type KubeObject, specOf, statusOf } from '../../kube/object.ts';
import { asList, getPath, type Json, type Path } from '../../util/json.ts';
import { failureOf, findingsOf } from '../matchers.ts';
import { awaitingReference, healthy, pending } from '../verdict.ts';

/** One more voice beside the general rules. Any one matcher of a list is enough. */
interface OperatorRule {
  match: Match;
  /** Worded like a failure, but mended as soon as another resource is ready. It overrules all else. */
  awaitsReference?: Matchers;
  /** Work that the general rules do not see. Symptoms do not count while it lasts. */
  working?: Matchers;
  /** Where the status repeats a part of the spec. While the two differ, a failure is that of an earlier spec. */
  echoes?: [inStatus: Path, inSpec: Path][];
  unhealthy?: Matchers;
  waiting?: Matchers;
  healthy?: Matchers;
  /** Waits until the first `actual` that is set equals `wanted`: in the status, or in each entry of one of its lists. */
  converges?: { each?: string; actual: Path[]; wanted: Path };
}

const field = (path: string, values: string[], messagePath?: string): Matchers => ({
  matchFields: [{ path, values, messagePath }],
});

const unready = (...reasons: string[]): Matchers => ({
  matchConditions: reasons.map((reason) => ({ type: 'Ready', status: 'False', reason })),
});

const PROMOTION = { actual: [['active', 'dry', 'sha']], wanted: ['proposed', 'dry', 'sha'] };

/** Only for widely used operators, and only for what the general rules get wrong. */
const OPERATOR_RULES: readonly OperatorRule[] = [
  {
    // ACK names its retried errors in a word that sounds harmless.
    match: { apiVersion: '*.services.k8s.aws/*' },
    awaitsReference: { matchConditions: [{ type: 'ACK.ReferencesResolved', status: 'Unknown' }] },
    unhealthy: {
      matchConditions: [
        { type: 'ACK.Recoverable', status: 'True' },
        { type: 'ACK.ReferencesResolved', status: 'False' },
      ],
    },
  },
  {
    // Azure Service Operator
    match: { apiVersion: '*.azure.com/*' },
    awaitsReference: unready('SecretNotFound', 'ConfigMapNotFound', 'ReferenceNotFound'),
  },
  {
    // A Rollout has all its replicas before it is promoted.
    match: { apiVersion: 'argoproj.io/*', kind: 'Rollout' },
    converges: {
      actual: [['stableRS'], ['canary', 'stableRS'], ['blueGreen', 'activeSelector']],
      wanted: ['currentPodHash'],
    },
  },
  {
    // KServe stays Ready on the model that it had.
    match: { apiVersion: 'serving.kserve.io/*' },
    unhealthy: field('status.modelStatus.transitionStatus', ['BlockedByFailedLoad', 'InvalidSpec']),
    waiting: field('status.modelStatus.transitionStatus', ['InProgress']),
  },
  {
    // Tekton says Unknown during a run, so False is final whatever the reason.
    match: { apiVersion: 'tekton.dev/*' },
    unhealthy: { matchConditions: [{ type: 'Succeeded', status: 'False' }] },
  },
  {
    // An Application is Healthy with whatever it deployed last, synced or not.
    match: { apiVersion: 'argoproj.io/*', kind: 'Application' },
    waiting: field('status.sync.status', ['OutOfSync', 'Unknown']),
    echoes: [
      [['sync', 'comparedTo', 'source'], ['source']],
      [['sync', 'comparedTo', 'sources'], ['sources']],
    ],
  },
  {
    // cert-manager gives its reason for issuing as the reason for not being Ready, even before it says Issuing.
    match: { apiVersion: 'cert-manager.io/*', kind: 'Certificate' },
    working: unready('Expired', 'IncorrectIssuer', 'MissingData', 'SecretMismatch'),
  },
  {
    // Kibana is red until its first pod is available.
    match: { apiVersion: 'kibana.k8s.elastic.co/*' },
    working: { matchFields: [{ path: 'status.availableNodes', operator: 'DoesNotExist' }] },
  },
  {
    // GitOps Promoter is Ready while a promotion is under way.
    match: { apiVersion: 'promoter.argoproj.io/*', kind: 'ChangeTransferPolicy' },
    converges: PROMOTION,
  },
  {
    match: { apiVersion: 'promoter.argoproj.io/*', kind: 'PromotionStrategy' },
    converges: { each: 'environments', ...PROMOTION },
  },
  {
    // Gloo writes its states as numbers.
    match: { apiVersion: '*.solo.io/*' },
    unhealthy: field('status.state', ['2', '3'], 'status.reason'),
    healthy: field('status.state', ['1']),
  },
  {
    // Older versions of the Grafana operator write no conditions.
    match: { apiVersion: 'grafana.integreatly.org/*' },
    unhealthy: field('status.NoMatchingInstances', ['true']),
    waiting: { matchFields: [{ path: 'status.stage', operator: 'NotIn', values: ['complete'] }] },
    healthy: { matchFields: [{ path: 'status.hash', operator: 'NotIn', values: [''] }] },
  },
  {
    // KEDA stays Ready while it falls back on a fixed replica count.
    match: { apiVersion: 'keda.sh/*' },
    unhealthy: {
      matchConditions: [
        { type: 'Fallback', status: 'True' },
        { type: 'Ready', status: 'Unknown', reason: '*Error' },
      ],
    },
  },
  {
    // Knative says Unknown while it works, so False is final whatever the reason.
    match: { apiVersion: 'serving.knative.dev/*' },
    unhealthy: { matchConditions: [{ type: 'Ready', status: 'False' }] },
  },
  {
    match: { apiVersion: 'operators.coreos.com/*', kind: 'Subscription' },
    healthy: field('status.state', ['AtLatestKnown']),
  },
  {
    // A sidecar collector has no pods of its own.
    match: { apiVersion: 'opentelemetry.io/*', kind: 'OpenTelemetryCollector' },
    healthy: field('spec.mode', ['sidecar']),
  },
];

const ruleFor = (object: KubeObject) => OPERATOR_RULES.find(({ match }) => matches(match, '', object));

export function awaitedReferenceOf(object: KubeObject): Health | undefined {
  const wait = findingsOf(ruleFor(object)?.awaitsReference, object).find(({ holds }) => holds);
  return wait && awaitingReference(wait.quote);
}

export const isWorkingByOperator = (object: KubeObject): boolean =>
  findingsOf(ruleFor(object)?.working, object).some(({ holds }) => holds);

/** A spec that is refused outright is never repeated, and the refusal shows as a condition. */
export const isOutdatedByOperator = (object: KubeObject): boolean =>
  conditionsOf(object).length === 0 &&
  (ruleFor(object)?.echoes ?? []).some(([inStatus, inSpec]) => {
    const [echo, asked] = [getPath(statusOf(object), inStatus), getPath(specOf(object), inSpec)];
    return echo !== undefined && asked !== undefined && !isWithin(asked, echo);
  });

/** An echo may add defaults, and leave out what is empty or false. */
function isWithin(asked: Json | undefined, echo: Json | undefined): boolean {
  if (typeof asked !== 'object' || asked === null) return asked === echo || (!asked && !echo);
  return Object.entries(asked).every(([key, value]) =>
    isWithin(value, getPath(echo, [Array.isArray(asked) ? Number(key) : key])),
  );
}

export function judgeByOperator(object: KubeObject): Health | undefined {
  const rule = ruleFor(object);
  if (!rule) return undefined;
  const find = (matchers?: Matchers) => findingsOf(matchers, object).find(({ holds }) => holds);

  const fault = find(rule.unhealthy);
  if (fault) return failureOf(fault);
  const wait = find(rule.waiting);
  if (wait) return pending('NotReady', wait.claim, wait.quote);
  const success = find(rule.healthy);
  if (success) return healthy('Healthy', success.claim);
  return rule.converges && judgeConvergence(rule.converges, object);
}

function judgeConvergence(
  { each, actual, wanted }: NonNullable<OperatorRule['converges']>,
  object: KubeObject,
): Health | undefined {
  const entries = each ? asList(statusOf(object)[each]) : [statusOf(object)];
  const actualIn = (entry: Json) => actual.map((path) => getPath(entry, path)).find(Boolean);
  return entries.some((entry) => actualIn(entry) !== getPath(entry, wanted))
    ? pending('Progressing', `what is active has not reached ${formatPath(wanted)} yet`)
    : undefined;
}
