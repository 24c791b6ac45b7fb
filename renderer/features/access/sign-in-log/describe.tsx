import type { ReactNode } from 'react';
import type { SignIn } from '#contract/access/sign-in-log';
import { message } from '#contract/platform/core';
import { t, textOr } from '#renderer/core';
import { capitalised, factorLabel } from '#renderer/features/access/policies';
import { Pill, Row } from '#renderer/ui';

export const applicationOf = ({ application }: SignIn): string =>
  application ?? message('rules', 'lanyard');

/** Where a person had none of the factors that were demanded, any one of them would have done. */
export function factorsOf({ factors, reason }: SignIn): string {
  return factors.map(factorLabel).join(reason === 'factorNotEnrolled' ? ' / ' : ' + ');
}

export function reasonOf({ reason, factors }: SignIn): string | null {
  if (!reason) return null;
  return textOr(
    `audit.reasonsByFactor.${reason}.${factors.join()}`,
    textOr(`audit.reasons.${reason}`, reason),
  );
}

export function deviceOf({ browser, system }: SignIn): string | null {
  if (!browser || !system) return null;
  if (browser === 'other' && system === 'other') return t('signInLog.otherProgram');
  const names = { browser: message('browsers', browser), system: message('systems', system) };
  return capitalised(t('signInLog.deviceText', names));
}

export function Result({ signIn: { outcome, isSample } }: { signIn: SignIn }): ReactNode {
  return (
    <Row gap={1}>
      <Pill tone={outcome === 'success' ? 'good' : 'bad'}>{t(`signInLog.results.${outcome}`)}</Pill>
      {isSample && <Pill tone="neutral">{t('users.sample')}</Pill>}
    </Row>
  );
}
