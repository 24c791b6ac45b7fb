import type { Feature } from '#service/feature';
import { activityHandler } from './activity.ts';
import { ownFactorHandlers } from './factors.ts';
import { ownSessionHandlers } from './sessions.ts';

export const selfServiceFeature: Feature = {
  start: ({ rules }) => ({
    handlers: [...ownSessionHandlers, activityHandler, ...ownFactorHandlers(rules)],
  }),
};
