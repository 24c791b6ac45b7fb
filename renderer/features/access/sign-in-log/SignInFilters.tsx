import { useState, type ReactNode } from 'react';
import { ipAddress } from '#contract/access/applications';
import type { signInLog } from '#contract/access/sign-in-log';
import { message, type InputOf } from '#contract/platform/core';
import { t, useMay } from '#renderer/core';
import { useApplicationOptions } from '#renderer/features/access/applications';
import { LogFilters, periodOf } from '#renderer/features/people/audit';
import { PersonPicker } from '#renderer/features/people/users';
import { SelectField, TextField, type TableState } from '#renderer/ui';

const outcomes = ['success', 'failure'] as const;
const any = 'any';

export function signInFilterOf(state: TableState): InputOf<typeof signInLog.list> {
  return {
    ...periodOf(state),
    outcome: outcomes.find((outcome) => outcome === state.filter('outcome')),
    uniqueUserId: state.filter('person') || undefined,
    applicationId: state.filter('application') || undefined,
    address: ipAddress.safeParse(state.filter('address')).data,
    before: state.before,
  };
}

/** Keeps what is being typed, and filters only by a whole address. */
function AddressFilter({ state }: { state: TableState }): ReactNode {
  const inForce = state.filter('address');
  const [typed, setTyped] = useState({ text: inForce, inForce });
  if (typed.inForce !== inForce) {
    const isOwnChange = (ipAddress.safeParse(typed.text).data ?? '') === inForce;
    setTyped({ text: isOwnChange ? typed.text : inForce, inForce });
  }
  return (
    <TextField
      label={t('signInLog.address')}
      value={typed.text}
      hint={typed.text && !inForce ? message('fields', 'ipAddress') : undefined}
      onChange={(text) => {
        setTyped({ text, inForce });
        const address = ipAddress.safeParse(text).data ?? '';
        if (address !== inForce) state.setFilter('address', address);
      }}
    />
  );
}

export function SignInFilters({ state }: { state: TableState }): ReactNode {
  const { outcome, uniqueUserId, applicationId, address } = signInFilterOf(state);
  const mayPick = useMay()('users.view');
  const applications = useApplicationOptions();
  const applicationName = state.filter('applicationName');
  // A record can lead to an application that is deleted, or that this operator cannot list.
  if (applicationId && !applications.some(({ value }) => value === applicationId))
    applications.push({ value: applicationId, label: applicationName });
  const anyOption = { value: any, label: t('audit.filters.any') };

  return (
    <LogFilters
      state={state}
      inForce={{
        application: applicationId && applicationName,
        outcome: outcome && t(`signInLog.results.${outcome}`),
        person: uniqueUserId && state.filter('personName'),
        address,
      }}
    >
      <SelectField
        label={t('signInLog.application')}
        value={applicationId ?? any}
        options={[anyOption, ...applications]}
        onChange={(chosen) => {
          const { value = '', label = '' } =
            applications.find((option) => option.value === chosen) ?? {};
          state.setFilters({ application: value, applicationName: label });
        }}
      />
      <SelectField
        label={t('signInLog.result')}
        value={outcome ?? any}
        options={[
          anyOption,
          ...outcomes.map((value) => ({ value, label: t(`signInLog.results.${value}`) })),
        ]}
        onChange={(value) => state.setFilter('outcome', value === any ? '' : value)}
      />
      {mayPick && (
        <PersonPicker
          label={t('signInLog.person')}
          isFilter
          onPick={(user) =>
            state.setFilters({ person: user.uniqueUserId, personName: user.fullName })
          }
        />
      )}
      <AddressFilter state={state} />
    </LogFilters>
  );
}
