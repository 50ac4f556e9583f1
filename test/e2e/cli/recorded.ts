import { readFileSync } from 'node:fs';
import { inProject } from './commands.ts';

export const SUBJECTS = ['v1-claim', 'v2-claim', 'v2-xr'];
export const STAGES = ['just-edited', 'progressing', 'failed', 'applied'];

/** A Claim or XR as the cluster tests saw it at one stage of an edit. */
export const recorded = (subject: string, stage: string) =>
  JSON.parse(readFileSync(inProject(`test/recorded/${subject}-${stage}.json`), 'utf8'));
