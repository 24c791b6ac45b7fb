import type { ReactNode } from 'react';
import { allOf, policies, type Policy, type Rule } from '#contract/access/policies';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Card,
  ExportMenu,
  Loaded,
  Note,
  notifyFailure,
  Pill,
  Row,
  Stack,
  Text,
  type Tone,
} from '#renderer/ui';
import { AddButton, ItemMenu, MoveButtons } from './parts.tsx';
import styles from './Policies.module.css';
import { PolicyDialog } from './PolicyDialog.tsx';
import { RuleDialog } from './RuleDialog.tsx';

const tones: Record<Rule['action'], Tone> = { allow: 'good', deny: 'bad', demand: 'info' };

function RuleItem({
  policy,
  rule,
  count,
}: {
  policy: Policy;
  rule: Rule;
  count: number;
}): ReactNode {
  const write = useWrite();
  const { ruleId, name, position, action, sentence, unreachable } = rule;
  const move = (index: number): void =>
    void write(policies.moveRule, { ruleId, position: index + 1 }).catch(notifyFailure);
  return (
    <li>
      <span className={styles.position}>{position}</span>
      <Stack gap={0}>
        <Text strong>{name}</Text>
        <span>{sentence}</span>
        {unreachable && <Note>{unreachable}</Note>}
      </Stack>
      {unreachable && <Pill tone="caution">{t('policies.rule.unreachable')}</Pill>}
      <Pill tone={tones[action]}>{t(`policies.rule.actions.${action}`)}</Pill>
      {useMay()(policies.moveRule) && (
        <MoveButtons name={name} index={position - 1} count={count} onMove={move} />
      )}
      <ItemMenu
        name={name}
        editor={(onClose) => <RuleDialog policy={policy} rule={rule} onClose={onClose} />}
        consequence={t('policies.rule.deleteBody', { sentence })}
        onDelete={() => write(policies.deleteRule, { ruleId })}
      />
    </li>
  );
}

function scopeOf({ policyId, applications }: Policy): string {
  if (!policyId) return t('policies.policy.global');
  if (applications.length === 0) return t('policies.policy.governsNothing');
  return t('policies.policy.governs', { names: allOf(applications.map(({ name }) => name)) });
}

function PolicyCard({ policy }: { policy: Policy }): ReactNode {
  const write = useWrite();
  const { policyId, name } = policy;
  const query = useOperation(policies.rules, { policyId });
  const actions = (
    <>
      {policy.rules > 0 && <ExportMenu list={policies.rules} filter={{ policyId }} isSmall />}
      <AddButton
        label={t('policies.rule.add')}
        variant={policyId ? 'secondary' : 'primary'}
        isSmall
        editor={(onClose) => <RuleDialog policy={policy} onClose={onClose} />}
      />
      {policyId && (
        <ItemMenu
          name={name}
          editor={(onClose) => <PolicyDialog policy={policy} onClose={onClose} />}
          consequence={t('policies.policy.deleteBody')}
          onDelete={() => write(policies.delete, { policyId })}
        />
      )}
    </>
  );
  return (
    <Card title={name} actions={actions} isFlush>
      <p className={styles.aside}>{scopeOf(policy)}</p>
      <Loaded query={query}>
        {({ rows }) => (
          <ol className={styles.rules}>
            {rows.map((rule) => (
              <RuleItem key={rule.ruleId} policy={policy} rule={rule} count={rows.length} />
            ))}
          </ol>
        )}
      </Loaded>
      <p className={styles.aside}>
        {t(policyId ? 'policies.policy.otherwise' : 'policies.policy.otherwiseDefault')}
      </p>
    </Card>
  );
}

export function RulesTab(): ReactNode {
  const query = useOperation(policies.list, {});
  return (
    <Loaded query={query}>
      {({ rows }) => (
        <>
          {rows.map((policy) => (
            <PolicyCard key={policy.policyId} policy={policy} />
          ))}
          <Row>
            <AddButton
              label={t('policies.policy.add')}
              variant="secondary"
              editor={(onClose) => <PolicyDialog onClose={onClose} />}
            />
          </Row>
        </>
      )}
    </Loaded>
  );
}
