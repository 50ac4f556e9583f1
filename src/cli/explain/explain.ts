import { conditionOf, type KubeObject, kindOf, labelsOf, nameOf, namespaceOf } from '../../kube/object.ts';
import { messageOf } from '../../server/log.ts';
import { asString, type JsonObject } from '../../util/json.ts';
import { hasCode } from '../cluster/api.ts';
import { addressOf, type Cluster, connect, getObject } from '../cluster/cluster.ts';
import { isCrossplaneType, mayBeCrossplaneType } from '../cluster/discovery.ts';
import { readPartner } from '../cluster/partner.ts';
import { findTargets, type Selection, selectionOf, type TargetOptions } from '../cluster/targets.ts';
import { EXIT } from '../exit.ts';
import { readManifests, STDIN } from '../files/read.ts';
import { claimRefOf, feedbackOf, partnerRefOf } from '../standing/subject.ts';
import { print, printJson } from '../terminal.ts';
import { type Chain, chainOf, type Source } from './chain.ts';
import { treeOf } from './tree.ts';

function clusterSource(cluster: Cluster): Source {
  return {
    partnerOf: async (object) => (await readPartner(cluster, object))?.object,
    async nestedXr(ref, namespace) {
      const address = await addressOf(cluster, ref, namespace).catch(() => undefined);
      if (!address || !mayBeCrossplaneType(address.type)) return undefined;
      try {
        const object = await getObject(cluster.api, address);
        return feedbackOf(object) && object;
      } catch (error) {
        if (!isCrossplaneType(address.type)) return undefined;
        return hasCode(error, 403) ? 'a nested XR, which you may not read' : `a nested XR: ${messageOf(error)}`;
      }
    },
  };
}

async function explainInCluster(selection: Selection, options: TargetOptions): Promise<Chain[]> {
  const requests = new AbortController();
  try {
    const cluster = await connect(options, requests.signal);
    const targets = await findTargets(cluster, selection);
    return await Promise.all(targets.map(({ object }) => chainOf(object, clusterSource(cluster))));
  } finally {
    requests.abort();
  }
}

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
  if (piped && manifests.length > 0) {
    throw new Error('no object on standard input has status.feedback. Is function-feedback a step of the Composition?');
  }
  return explainInCluster(selectionOf(piped ? [] : words, options, manifests), options);
}

export async function explain(words: string[], options: TargetOptions): Promise<number> {
  const chains = await chainsFor(words, options);
  if (options.output) printJson({ objects: chains });
  else print(chains.flatMap((chain, index) => [...(index > 0 ? [[]] : []), ...treeOf(chain)]));
  return EXIT.ok;
}
