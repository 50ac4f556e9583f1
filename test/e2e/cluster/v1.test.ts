import { scenarios } from './scenarios/index.ts';
import { playAll } from './stage.ts';

playAll({ version: 'v1', workloads: true }, ['Claim'], scenarios);
