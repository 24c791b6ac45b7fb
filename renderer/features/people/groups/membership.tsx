import { UsersRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { groups, type Group } from '#contract/people/groups';
import { userStatus, type User } from '#contract/people/users';
import { invalidFields, paths } from '#contract/platform/core';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  idsOf,
  Names,
  useMayChange,
  whoOf,
  type ActionDialogProps,
  type UserAction,
} from '#renderer/features/people/users';
import {
  ActionsMenu,
  Button,
  Card,
  FilterChips,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  notify,
  notifyFailure,
  Text,
  useForm,
} from '#renderer/ui';
import { GroupPicker } from './GroupPicker.tsx';

function AddToGroupDialog({ people, onClose }: ActionDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm<{ group: Group | undefined }>({
    initial: { group: undefined },
    async submit({ group }) {
      if (!group) throw invalidFields({ group: t('groups.pickOne') });
      await write(groups.addMembers, { groupId: group.groupId, uniqueUserIdList: idsOf(people) });
      notify('good', t('userActions.addToGroup.done', whoOf(people)));
      onClose(true);
    },
  });
  const { value: group, onChange, error } = form.field('group');
  return (
    <FormDialog
      title={t('userActions.addToGroup.title', whoOf(people))}
      form={form}
      action={t('userActions.addToGroup.label')}
      onClose={() => onClose()}
    >
      <p>
        <Names people={people} />
        {t('userActions.addToGroup.body')}
      </p>
      <GroupPicker label={t('groups.find')} error={error} onPick={onChange} autoFocus />
      <FilterChips
        chips={group ? [{ label: group.groupName, onRemove: () => onChange(undefined) }] : []}
      />
    </FormDialog>
  );
}

export const addToGroup: UserAction = {
  name: 'addToGroup',
  permission: 'groups.edit',
  appliesTo: ({ status }) => status !== userStatus.deleted,
  Dialog: AddToGroupDialog,
};

export function GroupsCard({ user }: { user: User }): ReactNode {
  const write = useWrite();
  const { uniqueUserId } = user;
  const maySee = useMay()(groups.ofUser);
  const mayChange = useMayChange(user)(groups.addMembers);
  const query = useOperation(groups.ofUser, maySee ? { uniqueUserId } : null);
  const [isAdding, setAdding] = useState(false);
  if (!maySee) return null;

  const leave = (groupId: string): void =>
    void write(groups.removeMembers, { groupId, uniqueUserIdList: [uniqueUserId] }).then(
      () => notify('good', t('userActions.leaveGroup.done', whoOf([user]))),
      notifyFailure,
    );
  const add = mayChange && (
    <Button isSmall onPress={() => setAdding(true)}>
      {t('userActions.addToGroup.label')}
    </Button>
  );
  return (
    <Card title={t('groups.title')} actions={add} isFlush={query.data?.rows.length !== 0}>
      <Loaded query={query}>
        {({ rows }) =>
          rows.length === 0 ? (
            <Text muted>{t('groups.inNone')}</Text>
          ) : (
            <ItemList>
              {rows.map(({ groupId, groupName }) => (
                <Item
                  key={groupId}
                  icon={UsersRound}
                  title={<Link to={paths.group(groupId)}>{groupName}</Link>}
                >
                  <ActionsMenu
                    label={t('groups.actions', { name: groupName })}
                    actions={[
                      mayChange && {
                        label: t('userActions.leaveGroup.label'),
                        run: () => leave(groupId),
                      },
                    ]}
                  />
                </Item>
              ))}
            </ItemList>
          )
        }
      </Loaded>
      {isAdding && <AddToGroupDialog people={[user]} onClose={() => setAdding(false)} />}
    </Card>
  );
}
