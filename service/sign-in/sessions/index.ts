export * from './review.ts';
export * from './session.ts';
export {
  accessTokens,
  browserSession,
  companyOfBrowser,
  issueLastingToken,
  refreshSession,
  startSession,
} from './tokens.ts';
