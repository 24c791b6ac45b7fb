import { Check, Circle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PasswordPolicy } from '../../../contract/companies/index.ts';
import { message } from '../../../contract/core/index.ts';
import { passwordRules, passwordStrength } from '../../../contract/factors/index.ts';
import { t } from '../../core/index.ts';
import { Stack } from '../../ui/index.ts';
import styles from './PasswordGuide.module.css';

const strengths = ['weak', 'good', 'strong', 'veryStrong'] as const;
const tones = { weak: 'bad', good: 'caution', strong: 'good', veryStrong: 'good' };

export function mismatch(secret: string, repeated: string): string | undefined {
  return secret === repeated ? undefined : message('fields', 'mismatch');
}

/** The rules of a new password, ticked as they are met, and its strength. */
export function PasswordGuide({
  password,
  policy,
  userName,
}: {
  password: string;
  policy: PasswordPolicy;
  userName: string;
}): ReactNode {
  const strength = passwordStrength(password);
  const litBars = password ? strengths.indexOf(strength) + 1 : 0;
  return (
    <Stack gap={2}>
      <div
        className={styles.strength}
        data-tone={password ? tones[strength] : 'neutral'}
        role="status"
      >
        {strengths.map((name, index) => (
          <i key={name} data-lit={index < litBars || undefined} />
        ))}
        {password ? t(`factors.strength.${strength}`) : t('factors.caseSensitive')}
      </div>
      <ul className={styles.rules}>
        {passwordRules(password, policy, userName).map(({ text, met }) => {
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
