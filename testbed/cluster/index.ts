// How to write a test with these is in docs/testing.md.
export { Api, databasePipeline, GROUP, OWN_STATUS, type Scope } from './api.ts';
export { MAX_STORAGE } from './cloud.ts';
export { type Cluster, type ClusterOptions, startCluster, UNLIMITED_BREAKER } from './cluster.ts';
export { describeWrites } from './describe-writes.ts';
export { IMPOSSIBLE, REFUSAL } from './external-resource.ts';
export { revisionOf, type Write } from './history.ts';
export { conditionOf, type Manifest } from './kube.ts';
export { databaseTemplate, feedbackStep, named, templateStep } from './steps.ts';
export { markedGeneration, Subject } from './subject.ts';
export { sleep, until } from './until.ts';
