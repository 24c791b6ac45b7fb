export * from './built-in.ts';
export * from './menu.ts';
export * from './operations.ts';
export * from './prerequisites.ts';
export * from './duties.ts';
