export * from './badge-id.ts';
export * from './look-alikes.ts';
export * from './operations.ts';
export * from './wiegand.ts';
export * from './written-number.ts';
export * from './custom-layout.ts';
