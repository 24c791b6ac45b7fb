import { Check, Circle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PasswordPolicy } from '#contract/platform/companies';
import { message } from '#contract/platform/core';
import {
  guessabilityOf,
  guessingProblem,
  passwordProblem,
  passwordRules,
  passwordStrength,
  type KnownNames,
} from '#contract/sign-in/factors';
import { t } from '#renderer/core';
import { Stack } from '#renderer/ui';
import styles from './PasswordGuide.module.css';
import { loadedWordLists, useWordLists } from './word-lists.ts';

const strengths = ['weak', 'good', 'strong', 'veryStrong'] as const;
const tones = { weak: 'bad', good: 'caution', strong: 'good', veryStrong: 'good' };

export interface Rules {
  policy: PasswordPolicy;
  userName: string;
  /** The company's and the person's, as the service knows them. */
  names?: KnownNames | undefined;
}

export function mismatch(secret: string, repeated: string): string | undefined {
  return secret === repeated ? undefined : message('fields', 'mismatch');
}

/** What the service would say, in the person's own language. */
export function problemWithPassword(
  password: string,
  { policy, userName, names = [] }: Rules,
): string | undefined {
  const lists = loadedWordLists();
  return (
    passwordProblem(password, policy, userName) ??
    (lists && guessingProblem(guessabilityOf(lists.estimator, password, [...names, userName])))
  );
}

/** The rules of a new password, ticked as they are met, and its strength. */
export function PasswordGuide({
  password,
  rules: { policy, userName, names = [] },
}: {
  password: string;
  rules: Rules;
}): ReactNode {
  const lists = useWordLists(password);
  const guessability =
    password && lists ? guessabilityOf(lists.estimator, password, [...names, userName]) : undefined;
  const rules = passwordRules(password, policy, userName);
  const strength = guessability && passwordStrength(rules, guessability);
  const litBars = strength ? strengths.indexOf(strength) + 1 : 0;
  const guessingRules = [
    {
      text: message('passwordRules', 'notNames'),
      met: !!guessability && guessability.weakness !== 'madeOfNames',
    },
    { text: message('passwordRules', 'notCommon'), met: !!guessability && !guessability.weakness },
  ];
  return (
    <Stack gap={2}>
      <div
        className={styles.strength}
        data-tone={strength ? tones[strength] : 'neutral'}
        role="status"
      >
        {strengths.map((name, index) => (
          <i key={name} data-lit={index < litBars || undefined} />
        ))}
        {strength ? t(`factors.strength.${strength}`) : t('factors.caseSensitive')}
      </div>
      <ul className={styles.rules}>
        {[...rules, ...guessingRules].map(({ text, met }) => {
          const isMet = met && password !== '';
          const Icon = isMet ? Check : Circle;
          return (
            <li key={text} data-tone={isMet ? 'good' : 'neutral'}>
              <Icon
                size={12}
                role="img"
                aria-hidden={false}
                aria-label={t(isMet ? 'factors.met' : 'factors.notMet')}
              />
              {text}
            </li>
          );
        })}
      </ul>
    </Stack>
  );
}
