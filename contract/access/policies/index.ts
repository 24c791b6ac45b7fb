export * from './networks.ts';
export * from './operations.ts';
export * from './rules.ts';
export * from './sentence.ts';
export * from './trial.ts';
export * from './workflows.ts';
