import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { rpaAction, rpaSource, type RpaStep } from '#contract/access/applications';
import { t } from '#renderer/core';
import {
  ActionsMenu,
  Alert,
  Button,
  Row,
  SelectField,
  Stack,
  TextField,
  type FieldProps,
} from '#renderer/ui';
import styles from './Kinds.module.css';

const blank: RpaStep = { action: 'click', target: '', source: 'text', text: '' };

export function StepsField({
  value: steps,
  onChange,
  error,
}: Omit<FieldProps<RpaStep[]>, 'label'>): ReactNode {
  const rowFor = (step: RpaStep, index: number): ReactNode => {
    const set = (change: Partial<RpaStep>): void =>
      onChange(steps.with(index, { ...step, ...change }));
    const others = steps.toSpliced(index, 1);
    const moveTo = (place: number) => () => onChange(others.toSpliced(place, 0, step));
    const label = t('launching.rpa.step', { number: index + 1 });
    return (
      <div key={index} className={styles.step} role="group" aria-label={label}>
        <SelectField
          label={label}
          value={step.action}
          onChange={(action) => set({ action })}
          options={rpaAction.options.map((value) => ({
            value,
            label: t(`launching.rpa.actions.${value}`),
          }))}
        />
        <div className={styles.stepFields}>
          <TextField
            label={t(step.action === 'open' ? 'launching.rpa.path' : 'launching.rpa.selector')}
            value={step.target}
            onChange={(target) => set({ target })}
          />
          {step.action === 'fill' && (
            <SelectField
              label={t('launching.rpa.with')}
              value={step.source}
              onChange={(source) => set({ source })}
              options={rpaSource.options.map((value) => ({
                value,
                label: t(`launching.rpa.sources.${value}`),
              }))}
            />
          )}
          {step.action === 'fill' && step.source === 'text' && (
            <TextField
              label={t('launching.rpa.text')}
              value={step.text}
              onChange={(text) => set({ text })}
            />
          )}
        </div>
        <ActionsMenu
          label={t('launching.rpa.stepActions', { number: index + 1 })}
          actions={[
            index > 0 && { label: t('launching.rpa.up'), run: moveTo(index - 1) },
            index < others.length && { label: t('launching.rpa.down'), run: moveTo(index + 1) },
            { label: t('common.remove'), isDanger: true, run: () => onChange(others) },
          ]}
        />
      </div>
    );
  };
  return (
    <Stack gap={3}>
      {steps.map(rowFor)}
      {error && <Alert tone="bad">{error}</Alert>}
      <Row>
        <Button isSmall icon={Plus} onPress={() => onChange([...steps, blank])}>
          {t('launching.rpa.add')}
        </Button>
      </Row>
    </Stack>
  );
}
