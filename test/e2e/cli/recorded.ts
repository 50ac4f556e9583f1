import { readFileSync } from 'node:fs';
import { inProject } from './commands.ts';

export const RECORDINGS = ['v1-claim', 'v2-claim', 'v2-xr'];
export const STAGES = ['just-edited', 'progressing', 'failed', 'applied'];

/** A Claim or XR as the cluster tests saw it at one stage of an edit. */
export const recorded = (recording: string, stage: string) =>
  JSON.parse(readFileSync(inProject(`test/recorded/${recording}-${stage}.json`), 'utf8'));
