#!/usr/bin/env node

const COMMANDS = ['wait', 'status', 'explain', 'check', 'schema'];
/** Flags whose value could be any word. */
const TAKE_A_NAME = ['-n', '--namespace', '--context', '--as', '--as-group', '--as-uid', '--token', '--tls-certs-dir'];

const argv = process.argv.slice(2);
// As with kubectl, flags may come before the command.
const at = argv[0]?.startsWith('-')
  ? argv.findIndex((word, i) => COMMANDS.includes(word) && !TAKE_A_NAME.includes(argv[i - 1] ?? ''))
  : 0;
const command = argv[at];

// Imported on demand, so that the server loads nothing that only the subcommands need, and the reverse.
if (command === undefined) {
  const { serve } = await import('./cli/serve.ts');
  // A peer that holds a socket open must not keep the process alive.
  process.exit(await serve(argv));
} else {
  const { runSubcommand } = await import('./cli/subcommands.ts');
  process.exitCode = await runSubcommand([command, ...argv.toSpliced(at, 1)]);
}
