import type { ReactNode } from 'react';
import { delegations, type Delegate, type Delegation } from '#contract/access/delegations';
import { isDay, message } from '#contract/platform/core';
import { dayIn, t, useOperation, useOperator, useWrite } from '#renderer/core';
import { AnyonePicker } from '#renderer/features/access/applications';
import {
  Alert,
  Columns,
  FormDialog,
  MultiSelectField,
  notify,
  TextField,
  useForm,
} from '#renderer/ui';
import { Chosen, DelegatePicker } from './DelegatePicker.tsx';

type Person = Pick<Delegation, 'uniqueUserId' | 'fullName'>;

interface Values extends Record<'startDate' | 'endDate' | 'reason', string> {
  person: Person | null;
  delegate: Delegate | null;
  applicationIds: string[];
}

interface DelegationDialogProps {
  delegation?: Delegation | undefined;
  /** An administrator's, which also asks whose applications they are. */
  isForAnother?: boolean;
  onClose: () => void;
}

export function DelegationDialog({
  delegation,
  isForAnother,
  onClose,
}: DelegationDialogProps): ReactNode {
  const write = useWrite();
  const { user, timeZone } = useOperator();
  const required = (isGiven: unknown) => (isGiven ? undefined : message('fields', 'required'));
  const form = useForm<Values>({
    initial: {
      person: delegation ?? (isForAnother ? null : user),
      delegate: delegation?.delegate ?? null,
      applicationIds: delegation?.applications.map(({ applicationId }) => applicationId) ?? [],
      startDate: dayIn(timeZone, delegation?.startDate),
      endDate: dayIn(timeZone, delegation?.endDate),
      reason: delegation?.reason ?? '',
    },
    check: (values) => ({
      person: required(values.person),
      delegate: required(values.delegate),
      applicationIds: required(values.applicationIds.length),
      startDate: required(isDay(values.startDate)),
      endDate: required(isDay(values.endDate)),
    }),
    async submit({ person, delegate, applicationIds, startDate, endDate, reason }) {
      if (!person || !delegate) return;
      const terms = { applicationIds, reason, startDate, endDate };
      await (delegation
        ? write(delegations.edit, { ...terms, delegationId: delegation.delegationId })
        : write(delegations.add, {
            ...terms,
            uniqueUserId: person.uniqueUserId,
            delegate: { kind: delegate.kind, id: delegate.id },
          }));
      notify('good', t('delegating.saved', { name: delegate.name }));
      onClose();
    },
  });
  const { person, delegate } = form.values;
  const theirs = useOperation(
    delegations.applications,
    person && { uniqueUserId: person.uniqueUserId },
  ).data?.rows;
  // One that they have since lost stays in the list, so that it can be taken out.
  const offered = new Map(
    [...(theirs ?? []), ...(delegation?.applications ?? [])].map(({ applicationId, name }) => [
      applicationId,
      name,
    ]),
  );
  const clearing = (change: Partial<Values>) => (delegation ? undefined : () => form.set(change));

  return (
    <FormDialog
      title={t(delegation ? 'delegating.edit' : 'delegating.add')}
      form={form}
      onClose={onClose}
    >
      {isForAnother && person && (
        <Chosen
          label={t('delegating.from')}
          name={person.fullName}
          onChange={clearing({ person: null, applicationIds: [] })}
        />
      )}
      {!person && (
        <AnyonePicker
          label={t('delegating.from')}
          placeholder={t('delegating.typeName')}
          error={form.field('person').error}
          onPick={form.field('person').onChange}
        />
      )}
      {delegate ? (
        <Chosen
          label={t('delegating.to')}
          name={delegate.name}
          error={form.field('delegate').error}
          onChange={clearing({ delegate: null })}
        />
      ) : (
        <DelegatePicker
          error={form.field('delegate').error}
          onPick={form.field('delegate').onChange}
        />
      )}
      {delegate?.kind === 'group' && <Alert tone="info">{t('delegating.groupHint')}</Alert>}
      <MultiSelectField
        {...form.field('applicationIds')}
        label={t('delegating.applications')}
        placeholder={t('delegating.choose')}
        hint={t(theirs?.length === 0 ? 'delegating.noneToGive' : 'delegating.applicationsHint')}
        options={[...offered].map(([value, label]) => ({ value, label }))}
      />
      <Columns>
        <TextField {...form.field('startDate')} type="date" label={t('delegating.firstDay')} />
        <TextField {...form.field('endDate')} type="date" label={t('delegating.lastDay')} />
      </Columns>
      <TextField {...form.field('reason')} label={t('delegating.reason')} />
    </FormDialog>
  );
}
