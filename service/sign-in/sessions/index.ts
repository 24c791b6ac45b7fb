import type { Feature } from '#service/feature';
import { accessTokens } from './tokens.ts';

export * from './review.ts';
export * from './session.ts';
export {
  accessTokens,
  browserSession,
  browserSessionQuestion,
  companyOfBrowser,
  issueLastingToken,
  refreshSession,
  startSession,
} from './tokens.ts';

export const sessionsFeature: Feature = {
  tables: { sessions: 'none', sessionTokens: 'none' },
  personalTables: ['sessions', 'sessionTokens'],
  start: ({ rules }) => ({ authenticators: [accessTokens(rules)] }),
};
