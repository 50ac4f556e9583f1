import { scenarios } from './scenarios/index.ts';
import { playAll } from './stage.ts';

// Without realtime compositions only the poll wakes an XR, and at its default each step would take a minute.
const flags = ['--enable-ssa-claims=false', '--enable-realtime-compositions=false', '--poll-interval=3s'];

playAll({ version: 'v1', flags }, ['Claim'], scenarios);
