import { playAll } from '../harness/play.ts';
import { databaseScenarios } from './databases.ts';
import { failureScenarios } from './failures.ts';
import { roleScenarios } from './roles.ts';
import { startProviderSql } from './world.ts';

playAll('v2', startProviderSql, [...databaseScenarios, ...roleScenarios, ...failureScenarios]);
