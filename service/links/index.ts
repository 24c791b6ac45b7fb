export * from './handlers.ts';
export { dropLinksOf, dropOldLinks } from './link.ts';
