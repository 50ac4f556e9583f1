import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { type Address, parseAddress } from '../server/address.ts';
import { createLog, messageOf } from '../server/log.ts';
import { type ServerOptions, startServer } from '../server/server.ts';
import { secondsOf } from '../util/duration.ts';
import { VERSION } from '../version.ts';
import { unlessOutputIsLost } from './terminal.ts';

interface Flags {
  address: Address;
  tlsCertsDir?: string;
  insecure?: boolean;
  debug?: boolean;
  maxRecvMessageSize: number;
  maxConnectionAge: number;
  metricsAddress?: Address | false;
}

const MEBIBYTE = 1024 * 1024;
const MAX_MESSAGE_MEBIBYTES = 2047;
/** Node's timers overflow after 24 days. */
const MAX_CONNECTION_AGE_HOURS = 480;

const MORE_HELP = `
Commands:
  wait      Wait until an edit has been applied, a Composition has rolled out, or an object is gone
  status    List the Claims and XRs that are not applied, or have drifted
  explain   Show what is applied, on what evidence, and what is awaited
  check     Find mistakes in Compositions and XRDs, offline
  schema    Print the XRD lines that a Composition needs
  help      Show the options of a command

Examples:
  function-feedback --insecure --address 127.0.0.1:9443    # for crossplane render
  function-feedback wait database/orders`;

/** Serves until SIGTERM or SIGINT, and gives the exit code. */
export async function serve(argv: string[]): Promise<number> {
  let flags: Flags;
  try {
    flags = commandLine().parse(argv.flatMap(withoutBooleanValue), { from: 'user' }).opts<Flags>();
  } catch (error) {
    if (error instanceof CommanderError) return unlessOutputIsLost(error.exitCode);
    throw error;
  }

  const log = createLog(Boolean(flags.debug));
  const signalled = new Promise<string>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  let stop: () => Promise<void>;
  try {
    stop = await startServer(optionsOf(flags), log);
  } catch (error) {
    process.stderr.write(`error: ${messageOf(error)}\n`);
    return 1;
  }
  log.info('Stopping', { signal: await signalled });
  await stop();
  return 0;
}

/** Go functions take `--debug=true`, and their arguments may be shared with this one. */
function withoutBooleanValue(argument: string): string[] {
  const [, flag, value] = /^(--debug|--insecure)=(true|false)$/.exec(argument) ?? [];
  if (flag === undefined) return [argument];
  return value === 'true' ? [flag] : [];
}

function optionsOf(flags: Flags): ServerOptions {
  if (!flags.insecure && !flags.tlsCertsDir) {
    throw new Error(
      'no certificates: set --tls-certs-dir or TLS_SERVER_CERTS_DIR to a directory with tls.crt, tls.key and ca.crt, ' +
        'or pass --insecure. See --help for the other commands.',
    );
  }
  return {
    address: flags.address,
    certificatesDirectory: flags.insecure ? undefined : flags.tlsCertsDir,
    metricsAddress: (flags.metricsAddress ?? (!flags.insecure && { port: 8080 })) || undefined,
    maxRequestBytes: flags.maxRecvMessageSize * MEBIBYTE,
    maxConnectionAgeSeconds: flags.maxConnectionAge,
  };
}

function commandLine(): Command {
  const options = [
    new Option('--address <host:port>', 'where to serve gRPC').argParser(toAddress).default({ port: 9443 }, ':9443'),
    new Option('--tls-certs-dir <dir>', 'directory with tls.crt, tls.key and ca.crt').env('TLS_SERVER_CERTS_DIR'),
    new Option('--insecure', 'serve without TLS, even if there are certificates'),
    new Option('-d, --debug', 'log every call'),
    new Option('--max-recv-message-size <MB>', 'largest request')
      .env('MAX_RECV_MESSAGE_SIZE')
      .argParser(toMebibytes)
      .default(64),
    // Off by default: Node cannot announce a close ahead, so a large request that crosses it is refused.
    new Option('--max-connection-age <duration>', 'when clients are asked to reconnect; 0 for never')
      .env('MAX_CONNECTION_AGE')
      .argParser(toSeconds)
      .default(0),
    new Option('--metrics-address <host:port>', 'where to serve metrics, or "off" (default: :8080; off if insecure)')
      .env('METRICS_ADDRESS')
      .argParser((text) => (['off', '', '0'].includes(text) ? false : toAddress(text))),
    // A DeploymentRuntimeConfig that is shared with Go functions may pass it.
    new Option('--network <network>').choices(['tcp']).hideHelp(),
  ];
  const command = new Command('function-feedback')
    .usage('[options] | COMMAND [options]')
    .description('Tells when an edit has really been applied. With no command, serves the composition function.')
    .version(VERSION, '-V, --version', 'print the version')
    .addHelpText('after', MORE_HELP)
    .showHelpAfterError('See --help.')
    .exitOverride();
  for (const option of options) command.addOption(option);
  return command;
}

function toAddress(text: string): Address {
  const address = parseAddress(text);
  if (!address) throw new InvalidArgumentError('Expected HOST:PORT or :PORT.');
  return address;
}

function toMebibytes(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_MESSAGE_MEBIBYTES) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_MESSAGE_MEBIBYTES}.`);
}

function toSeconds(text: string): number {
  if (/^(0|(\d+[hms])+)$/.test(text) && secondsOf(text) <= MAX_CONNECTION_AGE_HOURS * 3600) return secondsOf(text);
  throw new InvalidArgumentError(`Expected a duration such as 30s or 5m, up to ${MAX_CONNECTION_AGE_HOURS}h, or 0.`);
}
