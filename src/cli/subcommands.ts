/** Runs a subcommand, given the arguments after the program's name, and gives its exit code. */
export async function runSubcommand(argv: string[]): Promise<number> {
  process.stderr.write(`error: unknown command ${JSON.stringify(argv[0])}\n`);
  return 4;
}
