import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../server/log.ts';
import { isResourceVersion } from './assess/goal.ts';
import { EXIT, ExitError } from './exit.ts';
import { explain } from './explain/explain.ts';
import { HELP } from './help.ts';
import { status } from './status/status.ts';
import { print, printJson, printVerbatim, unlessOutputIsLost } from './terminal.ts';
import { wait } from './wait/wait.ts';
import { check } from './xrd/check.ts';
import { schema } from './xrd/schema.ts';

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };
const DURATION_PART = /(\d+(?:\.\d+)?)(h|ms|m|s)/g;

/** Durations as kubectl takes them, which is more than the Input does: 0, 1.5h, 500ms. */
function toSeconds(text: string): number {
  if (text === '0') return 0;
  if (!text || text.replace(DURATION_PART, ''))
    throw new InvalidArgumentError('Write a duration such as 90s or 1h30m.');
  const parts = [...text.matchAll(DURATION_PART)];
  return parts.reduce((sum, [, count, unit = 's']) => sum + Number(count) * (SECONDS[unit] ?? 1), 0);
}

function toDigits(text: string): string {
  if (!isResourceVersion(text) || Number(text) === 0) throw new InvalidArgumentError('Write a whole number above 0.');
  return text;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const outputOption = () => new Option('-o, --output <format>', 'print the result as JSON').choices(['json']);

function clusterCommand(program: Command, name: 'wait' | 'status' | 'explain'): Command {
  return program
    .command(name)
    .option('-l, --selector <selector>', 'select by label, such as team=shop')
    .option('-n, --namespace <namespace>', "the namespace (default: the context's)")
    .addOption(new Option('-A, --all-namespaces', 'select in every namespace').conflicts('namespace'))
    .addOption(outputOption())
    .optionsGroup('Reaching the cluster, as in kubectl:')
    .option('--context <name>', 'the kubeconfig context to use')
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, else ~/.kube/config)')
    .option('-s, --server <url>', 'the address of the API server')
    .option('--certificate-authority <file>', 'the certificates that vouch for the server')
    .option('--token <token>', 'a bearer token')
    .option('--as <user>', 'the user to impersonate')
    .option('--as-group <group>', 'a group to impersonate, which may be repeated', collect)
    .option('--as-uid <uid>', 'the uid to impersonate')
    .optionsGroup('Options:')
    .addHelpText('after', HELP[name]);
}

const objectsCommand = (program: Command, name: 'wait' | 'explain'): Command =>
  clusterCommand(program, name)
    .usage('(TYPE/NAME... | TYPE NAME... | TYPE -l SELECTOR | -f FILE) [options]')
    .argument('[objects...]')
    .option('-f, --filename <file>', 'a file, a directory or - that holds the objects', collect);

function fileCommand(program: Command, name: 'check' | 'schema'): Command {
  return program
    .command(name)
    .argument('[paths...]', 'files or directories with Compositions, XRDs, CRDs and Functions; - for standard input')
    .option('-f, --filename <path>', 'one more path', collect)
    .addHelpText('after', HELP[name]);
}

function pathsOf(words: string[], { filename = [] }: { filename?: string[] }): string[] {
  if (words.length + filename.length === 0) throw new Error('name a file, a directory, or - for standard input.');
  return [...words, ...filename];
}

function commandLine(finish: (exitCode: number) => void): Command {
  const program = new Command('function-feedback')
    .description('Tells when an edit has really been applied. With no command it serves the function: see --help.')
    .configureOutput({
      writeOut: (text) => printVerbatim(text),
      writeErr: (text) => printVerbatim(text, process.stderr),
      outputError: (text) => print([[text]], process.stderr),
    })
    .showHelpAfterError('Add --help for usage and examples.')
    .exitOverride();
  const duration = (flags: string, text: string, value: string) =>
    new Option(flags, text).argParser(toSeconds).default(toSeconds(value), value);

  objectsCommand(program, 'wait')
    .description('Wait until an edit has been applied, a Composition has rolled out, or an object is gone')
    .addOption(
      new Option('--for <event>', 'with delete, wait until the objects and all that they composed are gone')
        .choices(['applied', 'delete'])
        .default('applied'),
    )
    .option('--generation <number>', 'wait for this generation, not the present intent', (text) => +toDigits(text))
    .option('--resource-version <version>', 'wait for the write that returned this version', toDigits)
    .addOption(duration('--timeout <duration>', 'give up after this long; 0 checks once', '30m'))
    .addOption(duration('--fail-after <duration>', 'how long a failure may last', '1m'))
    .option('--accept-unverified', 'exit 0 for an edit that cannot be verified')
    .action(async (words, options) => finish(await wait(words, options)));

  clusterCommand(program, 'status')
    .description('List the Claims and XRs that are not applied, or have drifted')
    .argument('[type]', 'a kind of Claim or XR, or several with commas (default: all)')
    .option('--all', 'also list those that are applied')
    .action(async (type, options) => finish(await status(type, options)));

  objectsCommand(program, 'explain')
    .description('Show what is applied, on what evidence, and what is awaited')
    .action(async (words, options) => finish(await explain(words, options)));

  fileCommand(program, 'check')
    .description('Find mistakes in Compositions and XRDs, offline')
    .addOption(outputOption())
    .action(async (words, options) => finish(await check(pathsOf(words, options), options)));

  fileCommand(program, 'schema')
    .description('Print the XRD lines that a Composition needs')
    .option('-w, --write', 'add them to the XRD, in place')
    .option('--no-columns', "leave the XRD's printer columns alone")
    .option('--observed-generation', 'also declare status.observedGeneration, which Helm waits for; not with Flux')
    .addOption(
      new Option(
        '--cluster-role',
        'print the ClusterRole that Crossplane needs for the composed and required kinds',
      ).conflicts(['write', 'observedGeneration']),
    )
    .action(async (words, options) => finish(await schema(pathsOf(words, options), options)));

  return program;
}

/** kubectl reads `-o=json` as `-o json`. */
const splitShortOption = (word: string): string[] => /^(-[flnos])=(.*)$/s.exec(word)?.slice(1) ?? [word];

/** Read from the words themselves, as an error may have come before they were parsed. */
const asksForJson = (words: string[]): boolean =>
  words.some((word, index) => /^(-A?o|--output=?)json$/.test(word === 'json' ? `${words[index - 1]}json` : word));

function reportError(error: unknown, words: string[]): number {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return EXIT.ok;
  const exitCode = error instanceof ExitError ? error.exitCode : EXIT.error;
  const message = messageOf(error).replace(/^error: /, '');
  if (!isUsage) print([['error: ', message]], process.stderr);
  if (asksForJson(words)) printJson({ exitCode, error: message, objects: [] });
  return exitCode;
}

async function runCommandLine(argv: string[]): Promise<number> {
  const words = argv.flatMap(splitShortOption);
  let exitCode: number = EXIT.error;
  try {
    const program = commandLine((code) => {
      exitCode = code;
    });
    await program.parseAsync(words, { from: 'user' });
    return exitCode;
  } catch (error) {
    return reportError(error, words);
  }
}

/** Runs a subcommand, given the arguments after the program's name, and gives its exit code. */
export async function runSubcommand(argv: string[]): Promise<number> {
  return unlessOutputIsLost(await runCommandLine(argv));
}
