export * from './console-state.ts';
export * from './format.ts';
export type * from './page.ts';
export * from './queries.tsx';
export * from './taps.ts';
export * from './text.ts';
export * from './transport.ts';
export * from './unsaved-work.ts';
