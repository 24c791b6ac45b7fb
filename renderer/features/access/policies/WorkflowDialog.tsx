import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  firstFactorChoices,
  policies,
  secondFactorChoices,
  type Workflow,
} from '#contract/access/policies';
import type { FactorName } from '#contract/sign-in/factors';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Columns,
  FormDialog,
  notify,
  SelectField,
  Stack,
  TextField,
  useForm,
  type Closable,
  type FieldProps,
} from '#renderer/ui';
import { factorLabel } from './labels.ts';
import { MoveButtons } from './parts.tsx';
import styles from './Policies.module.css';

/** Returns the function that names a factor, and says so of one that nobody could use yet. */
export function useFactorLabel(): (factor: FactorName) => string {
  const unavailable = useOperation(policies.workflows, {}).data?.unavailable;
  return (factor) => {
    const name = factorLabel(factor);
    return unavailable?.includes(factor) ? t('policies.workflow.unavailable', { name }) : name;
  };
}

function OrderedFactors<Name extends FactorName>({
  value,
  onChange,
  choices,
  ...field
}: FieldProps<Name[]> & { choices: readonly Name[] }): ReactNode {
  const labelOf = useFactorLabel();
  const others = (factor: Name): Name[] => value.filter((other) => other !== factor);
  return (
    <Stack gap={2}>
      <SelectField<Name | ''>
        {...field}
        value=""
        placeholder={t('policies.workflow.addFactor')}
        options={choices
          .filter((factor) => !value.includes(factor))
          .map((factor) => ({ value: factor, label: labelOf(factor) }))}
        onChange={(factor) => factor && onChange([...value, factor])}
      />
      <ol className={styles.factors} aria-label={field.label}>
        {value.map((factor, index) => (
          <li key={factor}>
            <div>{labelOf(factor)}</div>
            <MoveButtons
              name={factorLabel(factor)}
              index={index}
              count={value.length}
              onMove={(to) => onChange(others(factor).toSpliced(to, 0, factor))}
            />
            <Button
              variant="quiet"
              isSmall
              icon={X}
              aria-label={t('policies.workflow.remove', { name: factorLabel(factor) })}
              onPress={() => onChange(others(factor))}
            />
          </li>
        ))}
      </ol>
    </Stack>
  );
}

function among<Name extends FactorName>(choices: readonly Name[], factors: FactorName[]): Name[] {
  return factors.flatMap((factor) => choices.filter((choice) => choice === factor));
}

export function WorkflowDialog({
  workflow,
  onClose,
}: Closable<{ workflow?: Workflow }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: {
      name: workflow?.name ?? '',
      first: among(firstFactorChoices, workflow?.first ?? ['password']),
      second: among(secondFactorChoices, workflow?.second ?? []),
    },
    async submit(fields) {
      await write(policies.saveWorkflow, { workflowId: workflow?.workflowId, ...fields });
      notify('good', t('policies.saved', fields));
      onClose();
    },
  });
  return (
    <FormDialog
      title={workflow ? t('policies.workflow.edit', workflow) : t('policies.workflow.add')}
      form={form}
      onClose={onClose}
      isWide
    >
      <TextField {...form.field('name')} label={t('policies.name')} autoFocus />
      <Columns>
        <OrderedFactors
          {...form.field('first')}
          label={t('policies.workflow.first')}
          hint={t('policies.workflow.firstHint')}
          choices={firstFactorChoices}
        />
        <OrderedFactors
          {...form.field('second')}
          label={t('policies.workflow.second')}
          hint={t('policies.workflow.secondHint')}
          choices={secondFactorChoices}
        />
      </Columns>
    </FormDialog>
  );
}
