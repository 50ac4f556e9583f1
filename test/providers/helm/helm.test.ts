import { playAll } from '../harness/play.ts';
import { rolloutScenarios } from './rollouts.ts';
import { valueScenarios } from './values.ts';
import { startProviderHelm } from './world.ts';

playAll('v2', startProviderHelm, [...rolloutScenarios, ...valueScenarios]);
