import { DoorOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { desktopAccess, type AccessRule } from '#contract/sync/devices';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import { GroupPicker } from '#renderer/features/people/groups';
import {
  ActionsMenu,
  Card,
  ConfirmDialog,
  EmptyState,
  FilterChips,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  MultiSelectField,
  NewButton,
  Pill,
  Stack,
  Switch,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { useGroupOptions } from '../describe.tsx';

const idsOf = (list: AccessRule['groups'] = []): string[] => list.map(({ id }) => id);
const namesOf = (list: AccessRule['groups']): string =>
  new Intl.ListFormat('en-GB').format(list.map(({ name }) => name));

function RuleDialog({ rule, onClose }: Closable<{ rule?: AccessRule }>): ReactNode {
  const write = useWrite();
  const options = useGroupOptions();
  const form = useForm({
    initial: {
      name: rule?.name ?? '',
      groups: rule?.groups ?? [],
      workstationGroupIds: idsOf(rule?.workstationGroups),
      tapSignsOut: rule?.tapSignsOut ?? true,
    },
    check: ({ workstationGroupIds }) => ({
      workstationGroupIds:
        workstationGroupIds.length > 0 ? undefined : t('desktopAccess.rules.whereMissing'),
    }),
    submit: ({ groups, ...values }) =>
      write(desktopAccess.saveRule, {
        ...values,
        groupIds: idsOf(groups),
        accessRuleId: rule?.accessRuleId,
      }).then(onClose),
  });
  const { groups } = form.values;
  const without = (groupId: string) => groups.filter(({ id }) => id !== groupId);

  return (
    <FormDialog
      {...{ form, onClose }}
      title={t(rule ? 'desktopAccess.rules.edit' : 'desktopAccess.rules.add')}
    >
      <TextField {...form.field('name')} label={t('devices.fields.name')} autoFocus />
      <MultiSelectField
        {...form.field('workstationGroupIds')}
        label={t('desktopAccess.rules.where')}
        placeholder={t('desktopAccess.rules.choose')}
        hint={t(
          options.length > 0 ? 'desktopAccess.rules.whereHint' : 'desktopAccess.rules.groupsFirst',
        )}
        options={options}
      />
      <Stack gap={2}>
        <GroupPicker
          label={t('desktopAccess.rules.who')}
          placeholder={groups.length > 0 ? '' : message('devices', 'everyone')}
          onPick={({ groupId: id, groupName: name }) =>
            form.set({ groups: [...without(id), { id, name }] })
          }
        />
        <FilterChips
          chips={groups.map(({ id, name }) => ({
            label: name,
            onRemove: () => form.set({ groups: without(id) }),
          }))}
        />
      </Stack>
      <Switch
        {...form.field('tapSignsOut')}
        label={t('desktopAccess.rules.tapSignsOut')}
        hint={t('desktopAccess.rules.tapHint')}
      />
    </FormDialog>
  );
}

function RuleItem({ rule }: { rule: AccessRule }): ReactNode {
  const write = useWrite();
  const mayManage = useMay()(desktopAccess.saveRule);
  const [open, setOpen] = useState<'edit' | 'delete' | null>(null);
  const onClose = (): void => setOpen(null);
  const { accessRuleId, name } = rule;
  const sentence = t('desktopAccess.rules.sentence', {
    who: namesOf(rule.groups) || message('devices', 'everyone'),
    where: namesOf(rule.workstationGroups),
  });
  return (
    <Item icon={DoorOpen} title={name} note={sentence}>
      {rule.tapSignsOut && <Pill tone="info">{t('desktopAccess.rules.tapSignsOut')}</Pill>}
      <ActionsMenu
        label={t('desktopAccess.actionsFor', { name })}
        actions={[
          mayManage && { label: t('common.edit'), run: () => setOpen('edit') },
          mayManage && {
            label: t('devices.delete.action'),
            isDanger: true,
            run: () => setOpen('delete'),
          },
        ]}
      />
      {open === 'edit' && <RuleDialog {...{ rule, onClose }} />}
      {open === 'delete' && (
        <ConfirmDialog
          title={t('devices.delete.title', { name })}
          action={t('devices.delete.action')}
          isDanger
          onClose={onClose}
          onConfirm={() => write(desktopAccess.deleteRule, { accessRuleId })}
        >
          {t('desktopAccess.rules.deleteBody')}
        </ConfirmDialog>
      )}
    </Item>
  );
}

export function RulesTab(): ReactNode {
  const query = useOperation(desktopAccess.rules, {});
  const [isAdding, setAdding] = useState(false);
  const add = useMay()(desktopAccess.saveRule) && (
    <NewButton label={t('desktopAccess.rules.add')} isSmall onPress={() => setAdding(true)} />
  );
  const none = (
    <EmptyState
      icon={DoorOpen}
      title={t('desktopAccess.rules.none')}
      hint={t('desktopAccess.rules.noneHint')}
    />
  );
  return (
    <Card title={t('desktopAccess.tabs.rules')} actions={add} isFlush>
      <Loaded query={query}>
        {({ rows }) =>
          rows.length === 0 ? (
            none
          ) : (
            <ItemList>
              {rows.map((rule) => (
                <RuleItem key={rule.accessRuleId} rule={rule} />
              ))}
            </ItemList>
          )
        }
      </Loaded>
      {isAdding && <RuleDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
