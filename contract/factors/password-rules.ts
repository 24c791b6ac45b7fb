import type { PasswordPolicy } from '../companies/index.ts';
import { fold, message } from '../core/index.ts';

export interface PasswordRule {
  text: string;
  met: boolean;
}

export type PasswordStrength = 'weak' | 'good' | 'strong' | 'veryStrong';

const characterClasses = {
  upper: { pattern: /\p{Lu}/u, size: 26 },
  lower: { pattern: /\p{Ll}/u, size: 26 },
  digit: { pattern: /\p{Nd}/u, size: 10 },
  special: { pattern: /[^\p{L}\p{Nd}]/u, size: 32 },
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
      met: characterClasses[name].pattern.test(password),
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

/** A rough guide for the person typing, which refuses nothing. Repeats and stock words add little. */
export function passwordStrength(password: string): PasswordStrength {
  const alphabet = Object.values(characterClasses)
    .filter(({ pattern }) => pattern.test(password))
    .reduce((sum, { size }) => sum + size, 0);
  const essence = password
    .replace(
      /p[a@]ssw[o0]rd|qwerty|welcome|letmein|hospital|0?123(4(5(6(789?)?)?)?)?|20\d\d/gi,
      '*',
    )
    .replace(/(.+?)\1+/gu, '$1');
  const bits = Array.from(essence).length * Math.log2(Math.max(alphabet, 10));
  if (bits < 50) return 'weak';
  if (bits < 75) return 'good';
  return bits < 100 ? 'strong' : 'veryStrong';
}
