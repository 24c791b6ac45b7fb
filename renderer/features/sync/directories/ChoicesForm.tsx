import { FolderTree, UsersRound, X } from 'lucide-react';
import { useDeferredValue, useState, type ReactNode } from 'react';
import { roleIds, roles } from '#contract/people/roles';
import { ownedField } from '#contract/people/users';
import { failureOf, message } from '#contract/platform/core';
import {
  callsByType,
  directories,
  syncIntervals,
  type Choices,
  type Directory,
  type Scope,
} from '#contract/sync/directories';
import { t, useMay, useOperation, useRows, useWrite } from '#renderer/core';
import {
  ActionBar,
  Button,
  Card,
  Columns,
  Item,
  ItemList,
  Note,
  notify,
  PageForm,
  SearchPicker,
  SelectField,
  Stack,
  Submit,
  Switch,
  Text,
  TextField,
  TwoLines,
  useForm,
} from '#renderer/ui';

function ScopePicker({
  directory: { directoryId, connection },
  error,
  onPick,
}: {
  directory: Directory;
  error: string | undefined;
  onPick: (scope: Scope) => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const found = useRows(callsByType[connection.type].browse, {
    directoryId,
    search: useDeferredValue(search),
  });
  const rows = found.data?.rows ?? [];
  const quiet = t(found.isFetching ? 'common.loading' : 'table.noMatches');
  return (
    <SearchPicker
      {...{ search, error }}
      label={t('directories.scopes.add')}
      placeholder={t('directories.scopes.search')}
      autoFocus={false}
      onSearch={setSearch}
      whenEmpty={found.error ? failureOf(found.error).message : quiet}
      options={rows.map(({ id, name, kind }) => ({
        value: id,
        label: name,
        content: <TwoLines note={t(`directories.scopes.${kind}`)}>{name}</TwoLines>,
      }))}
      onPick={(id) => rows.filter((scope) => scope.id === id).forEach(onPick)}
    />
  );
}

function ScopeList({
  value: scopes,
  onChange,
}: {
  value: Choices['scopes'];
  onChange: (scopes: Choices['scopes']) => void;
}): ReactNode {
  const mayGiveRoles = useMay()('administrators.manage');
  const unmappable: number[] = [roleIds.owner, roleIds.superAdministrator, roleIds.user];
  const options = (useOperation(roles.list, mayGiveRoles ? {} : null).data?.rows ?? [])
    .filter(({ roleId }) => !unmappable.includes(roleId))
    .map(({ roleId, roleName, canGrant }) => ({
      value: roleId,
      label: roleName,
      isDisabled: !canGrant,
    }));
  return (
    <ItemList isCompact>
      {scopes.map((scope, index) => (
        <Item
          key={scope.id}
          icon={scope.kind === 'group' ? UsersRound : FolderTree}
          title={scope.name}
          note={t(`directories.scopes.${scope.kind}`)}
        >
          {mayGiveRoles && (
            <SelectField
              label={t('directories.scopes.role', scope)}
              hidesLabel
              options={[{ value: 0, label: t('directories.scopes.noRole') }, ...options]}
              value={scope.roleId ?? 0}
              onChange={(roleId) =>
                onChange(scopes.with(index, { ...scope, roleId: roleId || null }))
              }
            />
          )}
          <Button
            variant="quiet"
            icon={X}
            aria-label={t('table.removeFilter', { label: scope.name })}
            onPress={() => onChange(scopes.toSpliced(index, 1))}
          />
        </Item>
      ))}
    </ItemList>
  );
}

export function ChoicesForm({ directory }: { directory: Directory }): ReactNode {
  const write = useWrite();
  const { directoryId, takesEveryone, scopes, adoptsAccounts, everyMinutes, mapping } = directory;
  const form = useForm({
    initial: { takesEveryone, scopes, adoptsAccounts, everyMinutes, ...mapping },
    async submit({ takesEveryone, scopes, adoptsAccounts, everyMinutes, ...mapping }) {
      await write(directories.choose, {
        directoryId,
        takesEveryone,
        scopes,
        adoptsAccounts,
        everyMinutes,
        mapping,
      });
      notify('good', t('directories.chosen'));
    },
  });
  const chosen = form.values.scopes;
  const actions = (
    <ActionBar>
      <Submit form={form}>{t('common.save')}</Submit>
    </ActionBar>
  );
  return (
    <PageForm form={form} actions={actions}>
      <Card title={t('directories.scopes.title')}>
        <Stack>
          <Columns>
            <SelectField
              label={t('directories.fields.takesEveryone')}
              value={form.values.takesEveryone ? 'all' : 'chosen'}
              onChange={(value) => form.set({ takesEveryone: value === 'all' })}
              options={(['all', 'chosen'] as const).map((value) => ({
                value,
                label: t(`directories.scopes.${value}`),
              }))}
            />
            <SelectField
              {...form.field('everyMinutes')}
              label={t('directories.fields.everyMinutes')}
              options={syncIntervals.map((value) => ({
                value,
                label: t(`directories.intervals.${value}`),
              }))}
            />
          </Columns>
          <ScopePicker
            directory={directory}
            error={form.field('scopes').error}
            onPick={(scope) =>
              chosen.some(({ id }) => id === scope.id) ||
              form.set({ scopes: [...chosen, { ...scope, roleId: null }] })
            }
          />
          <Note>{t('directories.scopes.hint')}</Note>
          {chosen.length > 0 && <ScopeList {...form.field('scopes')} />}
          <Switch
            {...form.field('adoptsAccounts')}
            label={t('directories.fields.adoptsAccounts')}
            hint={t('directories.adoptsHint')}
          />
        </Stack>
      </Card>
      <Card title={t('directories.fields.mapping')}>
        <Stack>
          <Text muted>{t('directories.mappingHint')}</Text>
          <Columns>
            {ownedField.options.map((field) => (
              <TextField
                key={field}
                {...form.field(field)}
                label={message('directoryFields', field)}
              />
            ))}
          </Columns>
        </Stack>
      </Card>
    </PageForm>
  );
}
