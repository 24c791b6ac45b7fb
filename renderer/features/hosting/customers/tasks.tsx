import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { customers, type Customer } from '#contract/hosting/customers';
import { desktop } from '#contract/hosting/desktop';
import { paths } from '#contract/platform/core';
import { t, useCall, useMay, useOperation, useWrite } from '#renderer/core';
import { ActionsMenu, notify, notifyFailure, type MenuAction } from '#renderer/ui';
import { DeleteDialog, EditDialog, StatusDialog } from './account-dialogs.tsx';
import {
  CreateDialog,
  InviteDialog,
  notifyMailed,
  TemporaryPasswordDialog,
  type Invitation,
} from './owner-dialogs.tsx';

type RowTask = 'status' | 'delete' | 'edit' | 'invite';

type Task =
  | { name: 'create' }
  | { name: 'showPassword'; invitation: Invitation }
  | { name: RowTask; customer: Customer };

function TaskDialog({
  task,
  moveTo,
}: {
  task: Task;
  moveTo: (task: Task | null) => void;
}): ReactNode {
  // Read afresh each time, since a form takes its first values from it.
  const choices = useOperation(customers.choices, {}, { isKept: false }).data;
  const onClose = (): void => moveTo(null);
  const onInvited = (invitation: Invitation): void => {
    if (invitation.temporaryPassword) return moveTo({ name: 'showPassword', invitation });
    notifyMailed(invitation);
    return onClose();
  };
  switch (task.name) {
    case 'create':
      return choices && <CreateDialog {...{ choices, onInvited, onClose }} />;
    case 'invite':
      return (
        choices && <InviteDialog customer={task.customer} {...{ choices, onInvited, onClose }} />
      );
    case 'showPassword':
      return <TemporaryPasswordDialog invitation={task.invitation} onClose={onClose} />;
    case 'edit':
      return (
        choices && <EditDialog customer={task.customer} msps={choices.msps} onClose={onClose} />
      );
    case 'status':
      return <StatusDialog customer={task.customer} onClose={onClose} />;
    case 'delete':
      return <DeleteDialog customer={task.customer} onClose={onClose} />;
  }
}

export function useAccountTasks(): {
  create: () => void;
  menuFor: (customer: Customer) => ReactNode;
  dialog: ReactNode;
} {
  const [call, write, may, navigate] = [useCall(), useWrite(), useMay(), useNavigate()];
  const [task, setTask] = useState<Task | null>(null);

  const actionsFor = (customer: Customer): (MenuAction | false)[] => {
    const { hostName, companyStatus } = customer;
    const isActive = companyStatus === 'active';
    const open = (name: RowTask) => () => setTask({ name, customer });
    const restore = (): void =>
      void write(customers.restore, { hostName }).then(
        () => notify('good', t('accounts.restore.done')),
        notifyFailure,
      );
    if (companyStatus === 'deleted') {
      const isOffered = may(customers.restore) && customer.restorableUntil !== null;
      return [isOffered && { label: t('accounts.restore.label'), run: restore }];
    }
    return [
      isActive && {
        label: t('accounts.manage'),
        run: () => void call(desktop.switchTo, { hostName }).catch(notifyFailure),
      },
      may('installation.manage') && {
        label: t('accounts.subscription'),
        run: () => void navigate(paths.customerSubscription(hostName)),
      },
      may(customers.edit) && { label: t('accounts.edit.label'), run: open('edit') },
      may(customers.inviteOwner) &&
        isActive &&
        customer.awaitsOwner && { label: t('accounts.invite.label'), run: open('invite') },
      may(customers.setStatus) && {
        label: t(isActive ? 'accounts.deactivate.label' : 'accounts.activate.label'),
        run: open('status'),
      },
      may(customers.delete) && {
        label: t('accounts.delete.label'),
        isDanger: true,
        run: open('delete'),
      },
    ];
  };

  return {
    create: () => setTask({ name: 'create' }),
    menuFor: (customer) => (
      <ActionsMenu
        label={t('accounts.actionsFor', { companyName: customer.companyName })}
        actions={actionsFor(customer)}
      />
    ),
    dialog: task && <TaskDialog task={task} moveTo={setTask} />,
  };
}
