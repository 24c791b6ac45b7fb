import type { PasswordPolicy } from '#contract/platform/companies';
import { fold, message } from '#contract/platform/core';
import type { Guessability } from './password-guessing.ts';

export * from './password-guessing.ts';

export interface PasswordRule {
  text: string;
  met: boolean;
}

export type PasswordStrength = 'weak' | 'good' | 'strong' | 'veryStrong';

const characterClasses = {
  upper: /\p{Lu}/u,
  lower: /\p{Ll}/u,
  digit: /\p{Nd}/u,
  special: /[^\p{L}\p{Nd}]/u,
};

/** A shorter user name turns up inside passwords by chance. */
const shortestForbiddenName = 3;

export function passwordRules(
  password: string,
  policy: PasswordPolicy,
  userName: string,
): PasswordRule[] {
  const { minLength, maxLength } = policy;
  const { length } = Array.from(password);
  const classes = (['upper', 'lower', 'digit', 'special'] as const).filter((name) => policy[name]);
  const holdsName =
    userName.length >= shortestForbiddenName && fold(password).includes(fold(userName));
  return [
    {
      text: message('passwordRules', 'length', { minLength, maxLength }),
      met: length >= minLength && length <= maxLength,
    },
    ...classes.map((name) => ({
      text: message('passwordRules', name),
      met: characterClasses[name].test(password),
    })),
    { text: message('passwordRules', 'userName'), met: !holdsName },
  ];
}

export function passwordProblem(
  password: string,
  policy: PasswordPolicy,
  userName: string,
): string | undefined {
  const unmet = passwordRules(password, policy, userName).filter((rule) => !rule.met);
  if (unmet.length === 0) return undefined;
  return message('fields', 'passwordRules', {
    rules: unmet.map((rule) => rule.text.toLowerCase()).join('; '),
  });
}

export function guessingProblem({ weakness }: Guessability): string | undefined {
  return weakness && message('passwordRules', weakness);
}

/** A password that would be refused is weak, whatever else can be said for it. */
export function passwordStrength(
  rules: PasswordRule[],
  { weakness, magnitude }: Guessability,
): PasswordStrength {
  if (weakness || rules.some(({ met }) => !met)) return 'weak';
  if (magnitude < 10) return 'good';
  return magnitude < 12 ? 'strong' : 'veryStrong';
}
