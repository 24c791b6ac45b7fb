import { useState, type ReactNode } from 'react';
import { delegations, type Delegation } from '#contract/access/delegations';
import { formatTime, t, useWrite } from '#renderer/core';
import { ActionsMenu, ConfirmDialog, Pill } from '#renderer/ui';
import { DelegationDialog } from './DelegationDialog.tsx';

const tones = { active: 'good', upcoming: 'info', ended: 'neutral' } as const;

export function StatePill({ state }: Pick<Delegation, 'state'>): ReactNode {
  return <Pill tone={tones[state]}>{t(`delegating.states.${state}`)}</Pill>;
}

export const datesOf = ({ startDate, endDate }: Delegation): string =>
  `${formatTime(startDate, 'date')} – ${formatTime(endDate, 'date')}`;

export const applicationsOf = ({ applications }: Delegation): string =>
  applications.map(({ name }) => name).join(', ') || '—';

export interface Task {
  name: 'edit' | 'end';
  delegation?: Delegation;
}

/** The menu of a row, and the dialog that it opens, which must stand outside any table. */
export function useDelegationTasks({ isForAnother = false, mayEdit = true } = {}) {
  const write = useWrite();
  const [task, setTask] = useState<Task | null>(null);
  const onClose = (): void => setTask(null);

  const menuFor = (delegation: Delegation): ReactNode =>
    delegation.state !== 'ended' && (
      <ActionsMenu
        label={t('delegating.actions', { name: delegation.delegate.name })}
        actions={[
          mayEdit && {
            label: t('delegating.edit'),
            run: () => setTask({ name: 'edit', delegation }),
          },
          {
            label: t('delegating.end'),
            isDanger: true,
            run: () => setTask({ name: 'end', delegation }),
          },
        ]}
      />
    );
  const ending = (delegation: Delegation): ReactNode => (
    <ConfirmDialog
      title={t('delegating.endTitle', { name: delegation.delegate.name })}
      action={t('delegating.end')}
      isDanger
      onClose={onClose}
      onConfirm={() =>
        write(delegations.delete, { uniqueDelegationList: [delegation.delegationId] })
      }
      done={t('delegating.ended')}
    >
      {t('delegating.endBody', {
        name: delegation.fullName,
        applications: applicationsOf(delegation),
      })}
    </ConfirmDialog>
  );
  const dialog =
    task?.name === 'edit' ? (
      <DelegationDialog
        delegation={task.delegation}
        isForAnother={isForAnother}
        onClose={onClose}
      />
    ) : (
      task?.delegation && ending(task.delegation)
    );
  return { add: () => setTask({ name: 'edit' }), menuFor, dialog };
}
