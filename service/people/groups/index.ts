import type { Feature } from '#service/feature';
import { groupHandlers } from './handlers.ts';
import { groupExport } from './list.ts';
import { sampleGroups } from './sample.ts';

export * from './change.ts';
export * from './of-person.ts';
export * from './group.ts';
export { matchingMembers } from './list.ts';
export * from './uses.ts';

export const groupsFeature: Feature = {
  tables: {
    groups: 'backup',
    groupMembers: { rows: 'both', listed: { memberships: [] } },
    uses: 'later',
  },
  sample: sampleGroups,
  start: ({ users }) => ({ handlers: groupHandlers(users), exports: [groupExport] }),
};
