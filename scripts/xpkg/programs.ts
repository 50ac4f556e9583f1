import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A failure that the user can mend, shown without a stack. */
export class UserError extends Error {}

const SOURCES = {
  crossplane: 'the Crossplane CLI, from https://docs.crossplane.io/latest/cli/',
  crane: 'crane, from https://github.com/google/go-containerregistry/releases',
  docker: 'Docker, from https://docs.docker.com/get-docker/',
};

export type Program = keyof typeof SOURCES;

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export const isInstalled = (program: Program): boolean =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => isExecutable(join(folder, program)));

/** The first of the programs that is installed. */
export function need<P extends Program>(...choices: P[]): P {
  const found = choices.find(isInstalled);
  if (found) return found;
  const sources = choices.map((program) => SOURCES[program]).join(', or ');
  throw new UserError(`Cannot find ${choices.join(' or ')} on PATH. Install ${sources}.`);
}

/** Runs a program to its end, and gives its standard output. Its progress and errors go to the terminal. */
export function run(program: string, args: string[], cwd?: string): string {
  const { status, stdout, error } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new UserError(`${error?.message ?? stdout}This failed: ${program} ${args.join(' ')}`);
  return stdout;
}

export function reportUserErrors(main: () => void): void {
  try {
    main();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
