import { stringify } from 'yaml';
import { nameOf } from '../../kube/object.ts';
import { EXIT } from '../exit.ts';
import { print, printVerbatim } from '../terminal.ts';
import { loadKubernetes } from './kubernetes.ts';
import { typeNameOf } from './mistakes/composed.ts';
import { Kinds } from './mistakes/kinds.ts';
import type { Project } from './project.ts';
import { clusterRoleFor, missingRights } from './rights.ts';

/** One role for each Composition, whatever roles the files hold, so that applying it never takes a right away. */
export async function printClusterRoles({ compositions, definitionsOf }: Project): Promise<number> {
  const kubernetes = await loadKubernetes();
  const missing = compositions.map((one) => ({
    name: nameOf(one.manifest.object) ?? 'composition',
    rights: missingRights(one, new Kinds(definitionsOf, kubernetes, one.xrd), []),
  }));
  // Overlays hold several copies of one Composition.
  const roles = [...new Set(missing.flatMap(({ name, rights }) => (rights.length > 0 ? name : [])))].map((name) =>
    clusterRoleFor(
      name,
      missing.flatMap((one) => (one.name === name ? one.rights : [])),
    ),
  );
  printVerbatim(roles.map((role) => stringify(role, { version: '1.1', aliasDuplicateObjects: false })).join('---\n'));

  const guesses = missing
    .flatMap(({ rights }) => rights.filter(({ isGuess }) => isGuess))
    .map(({ type, plural }) => `note: the files have no CRD for ${typeNameOf(type)}, so ${plural} is a guess`);
  const notes = roles.length > 0 ? [...new Set(guesses)] : ['Crossplane needs no further rights'];
  print(
    notes.map((note) => [note]),
    process.stderr,
  );
  return EXIT.ok;
}
