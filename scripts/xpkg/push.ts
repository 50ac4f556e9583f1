import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { program } from 'commander';
import { ARCHITECTURES, packageFileOf, ROOT } from './layout.ts';
import { need, reportUserErrors, run, UserError } from './programs.ts';

const EXAMPLE = 'registry.example.org/platform/function-feedback:v0.3.0';

// Without a host the CLI would pick a public registry, and without a tag Crossplane could not install the result.
const FULL_REFERENCE = /^(localhost|[^/]*[.:][^/]*)\/[^:@]+:[\w][\w.-]*$/;

const [reference = ''] = program
  .name('npm run xpkg:push --')
  .description('Pushes the packages in out/ as one multi-platform package.')
  .argument('<reference>', `where to, such as ${EXAMPLE}`)
  .showHelpAfterError()
  .parse().args;

reportUserErrors(() => {
  if (!FULL_REFERENCE.test(reference)) {
    throw new UserError(`"${reference}" needs a registry, a repository and a tag, as in ${EXAMPLE}.`);
  }
  need('crossplane');
  const files = ARCHITECTURES.map((architecture) => relative(ROOT, packageFileOf(architecture)));
  const missing = ARCHITECTURES.map(packageFileOf).find((file) => !existsSync(file));
  if (missing) throw new UserError(`There is no ${relative(ROOT, missing)}. Run "npm run xpkg:build" first.`);
  const push = () => run('crossplane', ['xpkg', 'push', `--package-files=${files.join(',')}`, reference], ROOT);
  try {
    push();
  } catch {
    // The CLI sends both packages at once, and a registry can trip over the layers that they share. They are there now.
    console.error('Trying once more.');
    push();
  }
  console.log(`Pushed ${reference} for ${ARCHITECTURES.join(' and ')}`);
});
