import { playAll } from '../harness/play.ts';
import { readerScenarios } from './references.ts';
import { scenarios } from './scenarios.ts';
import { startUpjet } from './world.ts';

playAll('v2', startUpjet, [...scenarios, ...readerScenarios]);
