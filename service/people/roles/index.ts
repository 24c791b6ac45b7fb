import type { Feature } from '#service/feature';
import { roleExport, roleHandlers } from './handlers.ts';

export * from './handlers.ts';
export * from './role.ts';

export const rolesFeature: Feature = {
  tables: { roles: 'later' },
  start: ({ roleHolders }) => ({
    handlers: roleHandlers(roleHolders),
    exports: [roleExport(roleHolders)],
  }),
};
