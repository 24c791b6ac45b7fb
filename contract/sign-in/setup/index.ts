import { email, userName } from '#contract/people/users';
import { companySchema, defaultSettings, hostName } from '#contract/platform/companies';
import { line, operations, timeZone, z } from '#contract/platform/core';
import { factorAnswer, passwordProblem, type KnownNames } from '#contract/sign-in/factors';

/** A company and its first owner. */
export const newCompany = z.strictObject({
  companyName: line(100).min(1),
  hostName,
  timeZone: timeZone.optional(),
  firstName: line(100).min(1),
  lastName: line(100).optional(),
  userName,
  email,
});

/** What a first owner's password must not be made of. */
export function namesIn(
  founding: Pick<z.infer<typeof newCompany>, 'companyName' | 'firstName' | 'lastName' | 'userName'>,
): KnownNames {
  return [founding.companyName, founding.firstName, founding.lastName, founding.userName];
}

/** A company that does not exist yet has the default rules. */
export function checkFirstPassword(
  input: { password: string; userName: string },
  context: z.RefinementCtx,
): void {
  const problem = passwordProblem(input.password, defaultSettings.password, input.userName);
  if (problem) context.addIssue({ code: 'custom', path: ['password'], message: problem });
}

export const setup = operations('setup', {
  createFirstOwner: {
    route: 'POST /api/SetUpInstallation',
    summary: 'Create the first company and its owner',
    access: { audience: 'launcher' },
    audit: 'companyCreated',
    bridge: 'mainOnly',
    input: newCompany.extend({ password: factorAnswer }).superRefine(checkFirstPassword),
    output: companySchema.extend({
      uniqueUserId: z.string(),
      /** It opens the daily backups. */
      recoveryPhrase: z.string().optional(),
    }),
  },
});
