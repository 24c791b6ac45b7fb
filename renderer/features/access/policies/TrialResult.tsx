import type { ReactNode } from 'react';
import type { Trial } from '#contract/access/policies';
import { message } from '#contract/platform/core';
import { countryName, t } from '#renderer/core';
import { Alert, Card, Details, Pill, Stack, TwoLines } from '#renderer/ui';
import { factorLabel } from './labels.ts';
import styles from './Policies.module.css';

function Asked({ factors }: { factors: Trial['first'] }): ReactNode {
  return (
    <div className={styles.pills}>
      {factors.map(({ factor, isHeld }) => (
        <Pill key={factor} tone={isHeld ? 'good' : 'neutral'}>
          {t(isHeld ? 'policies.try.held' : 'policies.try.notHeld', { name: factorLabel(factor) })}
        </Pill>
      ))}
    </div>
  );
}

const titleOf = ({ policyName: policy, name: rule }: Trial['rules'][number]): string =>
  message('rules', 'decidedBy', { policy, rule });

export function TrialResult({ trial, name }: { trial: Trial; name: string }): ReactNode {
  const { outcome, rules, first, second, networks, country, isRaised } = trial;
  const decider = rules.find(({ misfit }) => !misfit);
  const isBadgeFirst = first.some(({ factor }) => factor === 'badge');
  const noSecond = t(
    isBadgeFirst ? 'policies.workflow.noSecondBadge' : 'policies.workflow.noSecond',
  );
  const items: [string, ReactNode][] = [
    [
      t('policies.try.decidedBy'),
      <TwoLines key="rule" note={isRaised && t('policies.try.raised')}>
        {decider ? titleOf(decider) : t('policies.try.noRule')}
      </TwoLines>,
    ],
    [t('policies.workflow.first'), first.length > 0 && <Asked factors={first} />],
    [
      t('policies.workflow.second'),
      second.length > 0 ? <Asked factors={second} /> : first.length > 0 && noSecond,
    ],
    [t('policies.try.networks'), networks.join(', ') || t('policies.try.noNetworks')],
    [t('policies.try.country'), country && countryName(country)],
  ];
  return (
    <Stack gap={5}>
      <Card title={t('policies.try.result')}>
        <Stack>
          <Alert
            tone={outcome === 'allowed' ? 'good' : outcome === 'mustEnrol' ? 'caution' : 'bad'}
          >
            {t(`policies.try.outcomes.${outcome}`, { name })}
          </Alert>
          <Details items={items.filter(([, value]) => Boolean(value))} />
        </Stack>
      </Card>
      {rules.length > 0 && (
        <Card title={t('policies.try.read')} isFlush>
          <ol className={styles.rules}>
            {rules.map((rule) => (
              <li key={rule.ruleId}>
                <TwoLines strong note={rule.sentence}>
                  {titleOf(rule)}
                </TwoLines>
                <Pill tone={rule.misfit ? 'neutral' : 'info'}>
                  {rule.misfit
                    ? t(`policies.try.misfits.${rule.misfit}`)
                    : t('policies.try.decides')}
                </Pill>
              </li>
            ))}
          </ol>
        </Card>
      )}
    </Stack>
  );
}
