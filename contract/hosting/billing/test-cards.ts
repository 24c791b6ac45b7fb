/** All that the sandbox gateway takes, so that nobody is led to type a real card into it. */
export const testCards = [
  { number: '4111111111111111', does: 'approve' },
  { number: '5555555555554444', does: 'approve' },
  { number: '378282246310005', does: 'approve' },
  { number: '6011111111111117', does: 'approve' },
  /** It can be saved, and every charge to it is declined. */
  { number: '4000000000000002', does: 'decline' },
  /** It is charged, and the first request for each charge gets no answer. */
  { number: '4000000000000119', does: 'timeOut' },
] as const;

/** A gateway whose address ends in this is the sandbox. */
export const sandboxPath = '/sandbox-gateway';
