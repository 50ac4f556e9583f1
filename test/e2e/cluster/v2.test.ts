import { UNLIMITED_BREAKER } from '../../../testbed/cluster/index.ts';
import { scenarios } from './scenarios/index.ts';
import { playAll } from './stage.ts';

playAll({ version: 'v2', flags: [UNLIMITED_BREAKER], workloads: true }, ['Claim', 'Namespaced'], scenarios);
