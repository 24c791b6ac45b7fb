import { ArrowUpFromLine, Nfc } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { ReaderStatus, Steps, useDeskReader } from '#renderer/ui';
import styles from './TapSteps.module.css';
import type { Step } from './use-enrolment.ts';

const stages = ['tap', 'lift', 'again'] as const;

export function TapSteps({ step }: { step: Exclude<Step['name'], 'review'> }): ReactNode {
  const reader = useDeskReader()?.state;
  const mustLift = reader === 'cardPresent' || reader === 'cardLeftOn' || reader === 'unreadable';
  const position = { firstTap: 0, secondTap: mustLift ? 1 : 2, saving: 3 }[step];
  const prompt = step === 'firstTap' && mustLift ? 'fresh' : (stages[position] ?? 'saving');
  const Icon = prompt === 'lift' || prompt === 'fresh' ? ArrowUpFromLine : Nfc;

  return (
    <>
      <Steps
        steps={stages.map((stage, index) => ({
          label: t(`badges.enrol.steps.${stage}`),
          state: index < position ? 'done' : index === position ? 'current' : 'due',
        }))}
      />
      <div className={styles.prompt}>
        <Icon size={28} aria-hidden />
        <strong role="status">{t(`badges.enrol.prompts.${prompt}`)}</strong>
        <ReaderStatus />
      </div>
    </>
  );
}
