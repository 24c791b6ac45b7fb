import { callerVerification, oneUser } from '#contract/people/users';
import { operations, z } from '#contract/platform/core';

export const recovery = operations('recovery', {
  issueTemporaryCode: {
    route: 'POST /api/IssueTemporaryCode',
    summary:
      'Give someone a code, shown once, that stands in for a second factor once within an hour',
    access: { audience: 'person', permission: 'users.resetPassword' },
    needsFreshFactor: true,
    audit: 'factorSet',
    input: oneUser.extend({ verification: callerVerification.optional() }),
    output: z.object({ code: z.string(), expiresAt: z.string() }),
  },
  codesLeft: {
    route: 'GET /api/GetMyRecoveryCodes',
    summary: 'How many recovery codes the signed-in owner has left',
    access: { audience: 'person', permission: 'owners.manage' },
    output: z.object({ left: z.int() }),
  },
  createCodes: {
    route: 'POST /api/CreateRecoveryCodes',
    summary: 'Give the signed-in owner ten recovery codes, shown once, in place of any others',
    access: { audience: 'person', permission: 'owners.manage' },
    needsFreshFactor: true,
    audit: 'factorSet',
    output: z.object({ codes: z.array(z.string()) }),
  },
});
