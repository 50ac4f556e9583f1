import { playAll } from '../harness/play.ts';
import { scenarios } from './scenarios.ts';
import { startUpjet } from './world.ts';

playAll('v1', startUpjet, scenarios);
