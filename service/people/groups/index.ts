export * from './change.ts';
export * from './group.ts';
export * from './handlers.ts';
export { groupExport, matchingMembers } from './list.ts';
export * from './uses.ts';
