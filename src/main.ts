#!/usr/bin/env node

const argv = process.argv.slice(2);
const [first] = argv;

// Imported on demand, so that the server loads nothing that only the subcommands need, and the reverse.
if (first === undefined || first.startsWith('-')) {
  const { serve } = await import('./cli/serve.ts');
  // A peer that holds a socket open must not keep the process alive.
  process.exit(await serve(argv));
} else {
  const { runSubcommand } = await import('./cli/subcommands.ts');
  process.exitCode = await runSubcommand(argv);
}
