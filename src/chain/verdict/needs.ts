import { listOf } from '../../util/words.ts';
import type { Call, Clock } from '../call.ts';
import { LONG_AGO, latestOf, type Need, type OpenChange, type Witness } from '../change.ts';
import { detailNameOf } from '../kinds/details.ts';
import type { Why } from '../kinds/kind.ts';
import { type Finding, type Stop, type StopReason, stop, type Wait, waitFor } from '../reasons.ts';
import type { Existing } from '../resource.ts';
import { isAwaited, isWitness, placeOf, takesBack, valuesOf } from '../witness/values.ts';
import { isOverdue } from './deadline.ts';

// What to say of a change that is open.

/** A controller that is going to act on a write has begun by then. */
const GRACE_SECONDS = 20;

/** What each need that is not waited for comes to. */
const WITHOUT_PROOF = { Spec: 'NoEvidence', Secret: 'NoEvidence', Data: 'ReadUnseen' } as const;

interface Standing extends Why {
  need: Need;
}

type Unproven = Standing & { reason: StopReason };

/** `awaited` is the wait for what should show, and `unproven` the verdict on the rest. */
export function findingsOf(change: OpenChange, resource: Existing, call: Call): { awaited?: Wait; unproven?: Finding } {
  const all = change.needs.map((need): Standing => ({ need, ...whyOpen(need, resource, call) }));
  const sinceOf = (some: Standing[]) => latestOf(LONG_AGO, ...some.map(({ need }) => need.since ?? change.since));
  const awaited = all.filter(({ reason }) => reason === 'Awaited');
  const rest = all.filter((it): it is Unproven => it.reason !== 'Awaited').sort((a, b) => rankOf(a) - rankOf(b));
  const what = notShown(awaited);
  const wait = waitFor('AwaitingProvider', what, stop('DeadlinePassed', what), { since: sinceOf(awaited) });

  const [first] = rest;
  if (!first) return { awaited: wait };
  const origin = { edit: rest.some(({ need }) => !need.since) ? change.edit : undefined, since: sinceOf(rest) };
  const alike = rest.filter(({ reason }) => reason === first.reason);
  const end = { doubt: first.isUnmet ? undefined : origin, ...stopOf(first, alike) };
  const brief = rest.filter(({ isBrief }) => isBrief);
  const unproven =
    brief.length > 0 ? waitFor('AwaitingController', '', end, { since: sinceOf(brief), grace: GRACE_SECONDS }) : end;
  return { awaited: awaited.length > 0 ? wait : undefined, unproven };
}

/** What is known comes before what is in doubt, and a path that can be named before one that cannot. */
const rankOf = ({ isUnmet, need }: Standing): number =>
  (isUnmet ? 0 : 4) +
  (need.is === 'Unprovable' || need.is === 'Generation'
    ? 0
    : isWitness(need) && need.outlook !== 'Unlikely'
      ? 1
      : need.is === 'Update'
        ? 2
        : 3);

export function isDoubt(need: Need, resource: Existing, call: Call): boolean {
  const { reason, isUnmet } = whyOpen(need, resource, call);
  return reason !== 'Awaited' && !isUnmet;
}

function whyOpen(need: Need, resource: Existing, call: Call): Why {
  const own = resource.kind.whyOpen?.(need, resource, call);
  if (own) return own;
  switch (need.is) {
    case 'Unprovable':
      return { reason: need.why, about: need.path, isUnmet: need.why === 'ReferenceAlreadyResolved' };
    case 'Generation':
      return { reason: 'OvertakenUnseen' };
    case 'Acknowledgement':
    case 'Rest':
      return { reason: 'NoEvidence' };
    case 'Update':
      return { reason: WITHOUT_PROOF[need.of] };
    case 'Detail':
      return { reason: 'Awaited', about: `the connection detail ${detailNameOf(need, resource) ?? need.path}` };
    case 'SecretData':
      return { reason: 'Awaited', about: `atProvider.${need.path}` };
    case 'Creation':
      return { reason: 'Awaited', about: placeOf(need, resource.mirror()) };
    default:
      return whyUnshown(need, resource, call);
  }
}

function whyUnshown(need: Extract<Need, Witness>, { mirror, rules, change }: Existing, clock: Clock): Why {
  const { path, keptBy } = valuesOf(need, mirror());
  const asked = `${mirror().names.want}.${need.path}`;
  if (keptBy === 'Provider') return { reason: 'FieldCameBack', about: asked, isUnmet: true };
  const deferral = isAwaited(need) ? rules.deferralOf(path, mirror()) : undefined;
  const fix = deferral?.unless && `; set ${deferral.unless} to change it now`;
  if (deferral) return { reason: 'Deferred', about: asked, isUnmet: true, fix };

  const about = placeOf(need, mirror());
  // A → B → A, and B never showed. The cloud has what is asked, so only a doubt is left at the deadline.
  const since = need.since ?? (change.is === 'Open' ? change.since : undefined);
  if (takesBack([need], mirror()) && isOverdue(since, rules.deadline, clock)) return { reason: 'NotShown', about };
  if (need.outlook === 'Overdue') return { reason: 'CloudDiffers', about, isUnmet: true };
  if (need.outlook === 'Sure') return { reason: 'Awaited', about };
  return need.is === 'Move'
    ? { reason: 'PodsKeepData', isBrief: need.outlook === 'Soon' }
    : { reason: 'NotShown', about };
}

function stopOf({ reason, quote, fix = '' }: Unproven, alike: Standing[]): Stop {
  const end = stop(reason, reason === 'NotShown' ? notShown(alike) : listOf(placesIn(alike)));
  return { ...end, quote, message: end.message + fix };
}

const placesIn = (standings: Standing[]): string[] => [...new Set(standings.flatMap(({ about }) => about ?? []))];

function notShown(standings: Standing[]): string {
  const places = placesIn(standings);
  return `${listOf(places)} ${places.length > 1 ? 'do' : 'does'} not show the new value`;
}
