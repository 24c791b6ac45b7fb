export * from './handlers.ts';
export { createLink, dropLinksOf, dropOldLinks, invitationDays } from './link.ts';
