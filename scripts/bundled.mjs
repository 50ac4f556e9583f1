// Says which packages are in the bundle, where neither a reader nor a scanner can see them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const manifestIn = (directory) => JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));

/** The directories of the packages that these files belong to. */
export function packagesOf(files, root) {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...packages].sort().map((directory) => join(root, directory));
}

export function licencesOf(packages) {
  const sections = packages.flatMap((directory) => {
    const { name, version, license } = manifestIn(directory);
    const files = readdirSync(directory).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    return [
      `==== ${name} ${version} (${license}) ====`,
      ...files.map((file) => readFileSync(join(directory, file), 'utf8')),
    ];
  });
  return `${sections.join('\n\n')}\n`;
}

function componentOf(directory, type) {
  const { name, version, license } = manifestIn(directory);
  const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
  return { type, 'bom-ref': purl, name, version, purl, licenses: license && [{ expression: license }] };
}

/** In CycloneDX. `npm sbom` would list packages that the bundle leaves out, and differ from one build to the next. */
export function billOfMaterials(packages, root) {
  const libraries = packages.map((directory) => componentOf(directory, 'library'));
  const bill = {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: { component: componentOf(root, 'application') },
    // npm may install one version in several places.
    components: [...new Map(libraries.map((library) => [library.purl, library])).values()],
  };
  return `${JSON.stringify(bill, null, 2)}\n`;
}
