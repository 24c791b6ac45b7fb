import type { ReactNode } from 'react';
import { lockStatus, users, userStatus, type User } from '#contract/people/users';
import { invalidFields, message } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { RoleField } from '#renderer/features/people/roles';
import { FormDialog, notify, SelectField, TextField, useForm } from '#renderer/ui';
import {
  confirmedAction,
  idsOf,
  Names,
  whoOf,
  type ActionDialogProps,
  type UserAction,
} from './action.tsx';

const lockHours = { hour: 1, day: 24, week: 168, forGood: null };

function LockDialog({ people, onClose, children }: ActionDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm<{ reason: string; until: keyof typeof lockHours }>({
    initial: { reason: '', until: 'forGood' },
    async submit({ reason, until }) {
      const hours = lockHours[until];
      await write(users.setLock, {
        uniqueUserIdList: idsOf(people),
        status: lockStatus.lock,
        reason,
        until: hours ? new Date(Date.now() + hours * 3_600_000).toISOString() : undefined,
      });
      notify('good', t('userActions.lock.done', whoOf(people)));
      onClose(true);
    },
  });
  return (
    <FormDialog
      title={t('userActions.lock.title', whoOf(people))}
      form={form}
      action={t('userActions.lock.label')}
      isDanger
      onClose={() => onClose()}
    >
      <p>
        <Names people={people} />
        {t('userActions.lock.body')}
      </p>
      <TextField {...form.field('reason')} label={t('users.lock.reason')} autoFocus />
      <SelectField
        {...form.field('until')}
        label={t('users.lock.length')}
        options={(['hour', 'day', 'week', 'forGood'] as const).map((value) => ({
          value,
          label: t(`users.lock.lengths.${value}`),
        }))}
      />
      {children}
    </FormDialog>
  );
}

export function GiveRoleDialog({ people, onClose, children }: ActionDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { roleId: people.length === 1 ? (people[0]?.roleId ?? 0) : 0 },
    async submit({ roleId }) {
      if (!roleId) throw invalidFields({ roleId: message('fields', 'required') });
      await write(users.giveRole, { uniqueUserIdList: idsOf(people), roleId });
      notify('good', t('userActions.giveRole.done', whoOf(people)));
      onClose(true);
    },
  });
  return (
    <FormDialog
      title={t('userActions.giveRole.title', whoOf(people))}
      form={form}
      action={t('userActions.giveRole.label')}
      onClose={() => onClose()}
    >
      <p>
        <Names people={people} />
        {t('userActions.giveRole.body')}
      </p>
      <RoleField {...form.field('roleId')} />
      {children}
    </FormDialog>
  );
}

const isPresent = ({ status }: User): boolean => status !== userStatus.deleted;
const isAnother = (user: User, isOwn: boolean): boolean => isPresent(user) && !isOwn;

export const userActions = {
  unlock: confirmedAction('unlock', {
    permission: 'users.lock',
    appliesTo: (user, isOwn) => isAnother(user, isOwn) && user.lock !== null,
    run: (write, uniqueUserIdList) =>
      write(users.setLock, { uniqueUserIdList, status: lockStatus.unlock }),
  }),
  lock: {
    name: 'lock',
    permission: 'users.lock',
    appliesTo: (user, isOwn) => isAnother(user, isOwn) && !user.lock?.reason,
    Dialog: LockDialog,
  },
  activate: confirmedAction('activate', {
    permission: 'users.deactivate',
    appliesTo: ({ status }) => status === userStatus.inactive,
    run: (write, uniqueUserIdList) =>
      write(users.setStatus, { uniqueUserIdList, status: userStatus.active }),
  }),
  deactivate: confirmedAction('deactivate', {
    permission: 'users.deactivate',
    appliesTo: ({ status }, isOwn) => status === userStatus.active && !isOwn,
    run: (write, uniqueUserIdList) =>
      write(users.setStatus, { uniqueUserIdList, status: userStatus.inactive }),
  }),
  giveRole: {
    name: 'giveRole',
    permission: 'administrators.manage',
    appliesTo: isPresent,
    Dialog: GiveRoleDialog,
  },
  offboard: confirmedAction('offboard', {
    permission: 'users.deactivate',
    isDanger: true,
    appliesTo: isAnother,
    run: (write, uniqueUserIdList) => write(users.offboard, { uniqueUserIdList }),
  }),
  remove: confirmedAction('remove', {
    permission: 'users.delete',
    isDanger: true,
    appliesTo: isAnother,
    run: (write, uniqueUserIdList) => write(users.delete, { uniqueUserIdList }),
  }),
  restore: confirmedAction('restore', {
    permission: 'users.delete',
    appliesTo: ({ restorableUntil }) => restorableUntil !== null,
    run: (write, uniqueUserIdList) => write(users.restore, { uniqueUserIdList }),
  }),
} satisfies Record<string, UserAction>;
