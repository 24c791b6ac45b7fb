export * from './calibrate.ts';
export * from './host.ts';
export * from './interpret.ts';
export * from './keyboard-burst.ts';
export * from './reader.ts';
