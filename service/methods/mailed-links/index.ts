import type { Feature } from '#service/feature';
import { linkHandlers } from './handlers.ts';
import { dropOldLinks } from './link.ts';

export * from './handlers.ts';
export { createLink, dropLinksOf, invitationDays } from './link.ts';

export const mailedLinksFeature: Feature = {
  tables: { links: 'none' },
  personalTables: ['links'],
  start: ({ rules }) => ({
    handlers: linkHandlers(rules.factors),
    scheduledTasks: { oldMessages: dropOldLinks },
  }),
};
