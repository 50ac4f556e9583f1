// Plays a file of timelines, in the format of testbed/timelines/format.ts, and prints those that come out wrong.
// Usage: npm run bench:timelines -- FILE [NAME]
import { readTimelines } from '../testbed/timelines/format.ts';
import { play } from '../testbed/timelines/play.ts';

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function chosen([path, name]: string[]) {
  if (!path) refuse("Run npm run bench:timelines -- FILE [NAME], where NAME is a case's name or its fault.");
  try {
    const timelines = readTimelines(path).filter((it) => !name || it.name === name || it.fault === name);
    return timelines.length > 0 ? timelines : refuse(`${path} has no timeline${name ? ` named ${name}` : ''}.`);
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const timelines = chosen(process.argv.slice(2));
const wrong = timelines.flatMap((timeline) => {
  const fault = play(timeline);
  return fault ? [`${timeline.name} [${timeline.fault}]\n  ${fault}`] : [];
});
console.log([...wrong, `${timelines.length - wrong.length} of ${timelines.length} timelines hold.`].join('\n'));
if (wrong.length > 0) process.exitCode = 1;
