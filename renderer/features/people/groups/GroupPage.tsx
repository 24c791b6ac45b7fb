import { Pencil, UsersRound } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { groups, type Group } from '#contract/people/groups';
import type { User } from '#contract/people/users';
import { invalidFields, paths } from '#contract/platform/core';
import { t, useMay, useOperation, useRows, useWrite } from '#renderer/core';
import {
  confirmedAction,
  idsOf,
  PersonPicker,
  userFilterOf,
  UserSearch,
  UserTable,
  whoOf,
} from '#renderer/features/people/users';
import {
  Button,
  Card,
  ConfirmDialog,
  ExportMenu,
  FilterChips,
  FormDialog,
  Loaded,
  NewButton,
  notify,
  Page,
  useForm,
  useTableState,
  type Closable,
} from '#renderer/ui';
import { EditGroupDialog } from './GroupForm.tsx';

function AddMembersDialog({ group, onClose }: Closable<{ group: Group }>): ReactNode {
  const write = useWrite();
  const form = useForm<{ people: User[] }>({
    initial: { people: [] },
    async submit({ people }) {
      if (people.length === 0) throw invalidFields({ people: t('groups.pickSomeone') });
      await write(groups.addMembers, { groupId: group.groupId, uniqueUserIdList: idsOf(people) });
      notify('good', t('userActions.addToGroup.done', whoOf(people)));
      onClose();
    },
  });
  const { value: people, onChange, error } = form.field('people');
  const others = (user: User): User[] =>
    people.filter(({ uniqueUserId }) => uniqueUserId !== user.uniqueUserId);
  return (
    <FormDialog
      title={t('groups.addMembersTo', { name: group.groupName })}
      form={form}
      action={t('groups.addMembers')}
      onClose={onClose}
    >
      <PersonPicker
        label={t('groups.findPeople')}
        error={error}
        onPick={(user) => onChange([...others(user), user])}
      />
      <FilterChips
        chips={people.map((user) => ({
          label: `${user.fullName} (${user.userName})`,
          onRemove: () => onChange(others(user)),
        }))}
      />
    </FormDialog>
  );
}

function Members({ group }: { group: Group }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const navigate = useNavigate();
  const state = useTableState();
  const { groupId, groupName: name, description, members } = group;
  const filter = { ...userFilterOf(state), groupId };
  const query = useRows(groups.members, filter);
  const [task, setTask] = useState<'edit' | 'addMembers' | 'delete' | null>(null);
  const close = (): void => setTask(null);
  const leave = useMemo(
    () =>
      confirmedAction('leaveGroup', {
        permission: 'groups.edit',
        appliesTo: () => true,
        run: (call, uniqueUserIdList) => call(groups.removeMembers, { groupId, uniqueUserIdList }),
      }),
    [groupId],
  );

  const actions = (
    <>
      {may(groups.delete) && (
        <Button onPress={() => setTask('delete')}>{t('groups.delete.action')}</Button>
      )}
      {may(groups.edit) && (
        <Button icon={Pencil} onPress={() => setTask('edit')}>
          {t('common.edit')}
        </Button>
      )}
      <ExportMenu list={groups.members} filter={filter} />
      {may(groups.addMembers) && (
        <NewButton label={t('groups.addMembers')} onPress={() => setTask('addMembers')} />
      )}
    </>
  );
  const summary = [t('groups.memberCount', { count: members }), description]
    .filter(Boolean)
    .join(' · ');
  return (
    <Page title={name} summary={summary} actions={actions}>
      <UserSearch state={state} />
      <Card isFlush>
        <UserTable
          label={t('groups.members')}
          state={state}
          query={query}
          actions={[leave]}
          firstUse={{
            icon: UsersRound,
            title: t('groups.noMembers'),
            hint: t('groups.noMembersHint'),
          }}
        />
      </Card>
      {task === 'edit' && <EditGroupDialog group={group} onClose={close} />}
      {task === 'addMembers' && <AddMembersDialog group={group} onClose={close} />}
      {task === 'delete' && (
        <ConfirmDialog
          title={t('groups.delete.title', { name })}
          action={t('groups.delete.action')}
          isDanger
          onClose={close}
          onConfirm={async () => {
            await write(groups.delete, { groupIds: [groupId] });
            notify('good', t('groups.delete.done', { name }));
            await navigate(paths.groups, { replace: true });
          }}
        >
          {t('groups.delete.body')}
        </ConfirmDialog>
      )}
    </Page>
  );
}

export default function GroupPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useOperation(groups.get, { groupId: id });
  return <Loaded query={query}>{(group) => <Members key={id} group={group} />}</Loaded>;
}
