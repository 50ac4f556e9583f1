import { conditionOf, isBuiltIn, type KubeObject, kindOf, labelsOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { claimRefOf, feedbackOf, partnerRefOf } from '../assess/pair.ts';
import { findCauses, suspectOf } from '../causes/causes.ts';
import { type Cluster, lookOnce } from '../cluster/cluster.ts';
import { isCompositionType, isCrossplaneType, mayBeCrossplaneType } from '../cluster/discovery.ts';
import { isForbidden, isNotFound } from '../cluster/errors.ts';
import { objectPath } from '../cluster/object-key.ts';
import { locate, readPartner, readReconciled } from '../cluster/read.ts';
import { type Selection, selectionOf, type TargetOptions } from '../cluster/selection.ts';
import { findTargets, notFound, nothingFound, type Target } from '../cluster/targets.ts';
import { EXIT } from '../exit.ts';
import { readManifests, STDIN } from '../files/read.ts';
import { print, printJson } from '../terminal.ts';
import { type Chain, chainOf, type Source } from './chain.ts';
import { treeOf } from './tree.ts';

function clusterSource(cluster: Cluster): Source {
  return {
    partnerOf: (object) => readPartner(cluster, object),
    async nestedXr(ref, namespace) {
      const key = isBuiltIn(ref) ? undefined : await locate(cluster, ref, namespace).catch(() => undefined);
      if (!key || !mayBeCrossplaneType(key.type)) return undefined;
      try {
        const object = await cluster.api.get(objectPath(key));
        return feedbackOf(object) && object;
      } catch (error) {
        if (!isCrossplaneType(key.type)) return undefined;
        return isForbidden(error) ? 'a nested XR, which you may not read' : `a nested XR: ${messageOf(error)}`;
      }
    },
  };
}

async function explainTarget(cluster: Cluster, { key, listed }: Target) {
  if (isCompositionType(key.type)) {
    throw new Error('explain takes Claims and XRs. For a Composition, use wait with --timeout 0.');
  }
  const object = await readReconciled(cluster, key, listed?.object).catch((error) => {
    throw isNotFound(error) ? notFound(key) : error;
  });
  const chain = await chainOf(object, clusterSource(cluster));
  return {
    chain,
    suspect: suspectOf(object, { ...chain, resources: chain.outdated ? undefined : feedbackOf(object)?.resources }),
  };
}

const explainInCluster = (selection: Selection, options: TargetOptions): Promise<Chain[]> =>
  lookOnce(options, async (cluster) => {
    const targets = await findTargets(cluster, selection);
    if (targets.length === 0) throw nothingFound(cluster, selection);
    const explained = await Promise.all(targets.map((target) => explainTarget(cluster, target)));
    const causes = await findCauses(
      cluster,
      explained.map(({ suspect }) => suspect),
    );
    return explained.map(({ chain, suspect }) =>
      causes.get(suspect)?.length ? { ...chain, causes: causes.get(suspect) } : chain,
    );
  });

function explainDocuments(objects: KubeObject[]): Promise<Chain[]> {
  const byName = new Map(
    objects.map((object) => [`${kindOf(object)}/${namespaceOf(object)}/${nameOf(object)}`, object]),
  );
  const find = (ref: JsonObject | undefined, namespace?: string) =>
    ref && byName.get(`${ref.kind}/${ref.namespace ?? namespace}/${ref.name}`);
  const source: Source = {
    partnerOf: async (object) => find(partnerRefOf(object)),
    nestedXr: async (ref, namespace) => find(ref, namespace),
  };
  // An object that another one leads to is drawn in that one's tree.
  const nested = new Set(
    objects.flatMap((object) => feedbackOf(object)?.resources.map(({ ref }) => find(ref, namespaceOf(object))) ?? []),
  );
  const roots = objects.filter((object) => !nested.has(object) && !find(claimRefOf(object)));
  return Promise.all((roots.length > 0 ? roots : objects).map((object) => chainOf(object, source)));
}

/** In render's output, only the labels of the composed resources name the Claim. */
function withClaimNamed(chain: Chain, objects: KubeObject[]): Chain {
  if (!chain.claim || chain.claim.name) return chain;
  const labels = objects.map(labelsOf).find((one) => one['crossplane.io/composite'] === chain.composite?.name) ?? {};
  const [name, namespace] = [labels['crossplane.io/claim-name'], labels['crossplane.io/claim-namespace']].map(asString);
  return { ...chain, claim: { name, namespace } };
}

const hasReport = (object: KubeObject): boolean =>
  Boolean(feedbackOf(object) ?? conditionOf(object, 'FeedbackConfigured'));

async function chainsFor(words: string[], options: TargetOptions): Promise<Chain[]> {
  const bare = words.length === 0 && !options.filename && options.selector === undefined;
  const piped = (bare && !process.stdin.isTTY) || words.join() === STDIN;
  const manifests = await readManifests(piped ? [STDIN] : (options.filename ?? []));
  const objects = manifests.map(({ object }) => object);
  const reported = objects.filter(hasReport);
  if (reported.length > 0 && (piped || words.length === 0)) {
    const chains = await explainDocuments(reported);
    return chains.map((chain) => withClaimNamed(chain, objects));
  }
  if (piped && manifests.length === 0) {
    throw new Error(
      'standard input is empty. Did the command before the pipe fail? To read a cluster, give TYPE/NAME.',
    );
  }
  if (piped) {
    throw new Error('no object on standard input has status.feedback. Is function-feedback a step of the Composition?');
  }
  return explainInCluster(selectionOf(words, options, manifests), options);
}

export async function explain(words: string[], options: TargetOptions): Promise<number> {
  const chains = await chainsFor(words, options);
  if (options.output) printJson({ objects: chains });
  else print(chains.flatMap((chain, index) => [...(index > 0 ? [[]] : []), ...treeOf(chain)]));
  return EXIT.ok;
}
