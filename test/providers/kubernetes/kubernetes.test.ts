import { playAll } from '../harness/play.ts';
import { dataScenarios } from './data.ts';
import { directScenarios } from './direct.ts';
import { rolloutScenarios } from './rollouts.ts';
import { startProviderKubernetes } from './world.ts';

playAll('v2', startProviderKubernetes, [...rolloutScenarios, ...dataScenarios, ...directScenarios]);
