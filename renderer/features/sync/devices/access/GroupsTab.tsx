import { Boxes } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { desktopAccess, stationMessages, type WorkstationGroup } from '#contract/sync/devices';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  ActionsMenu,
  Card,
  ConfirmDialog,
  FormDialog,
  Item,
  ItemList,
  Loaded,
  NewButton,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { MessageDialog } from '../MessageDialog.tsx';

function NameDialog({ group, onClose }: Closable<{ group?: WorkstationGroup }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { groupName: group?.groupName ?? '' },
    submit: (values) =>
      write(desktopAccess.saveGroup, {
        ...values,
        workstationGroupId: group?.workstationGroupId,
      }).then(onClose),
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t(group ? 'desktopAccess.groups.rename' : 'desktopAccess.groups.add')}
    >
      <TextField
        {...form.field('groupName')}
        label={t('devices.fields.name')}
        hint={t('desktopAccess.groups.hint')}
        autoFocus
      />
    </FormDialog>
  );
}

function GroupItem({ group }: { group: WorkstationGroup }): ReactNode {
  const write = useWrite();
  const may = useMay();
  const [open, setOpen] = useState<'rename' | 'delete' | 'message' | null>(null);
  const onClose = (): void => setOpen(null);
  const { workstationGroupId, groupName: name, workstations: count, rules } = group;
  const mayManage = may(desktopAccess.saveGroup);
  const access =
    rules.length > 0
      ? t('desktopAccess.groups.under', { rules: rules.join(', ') })
      : t('desktopAccess.groups.open');
  return (
    <Item icon={Boxes} title={name} note={access}>
      <Link to={`${paths.devices}?group=${workstationGroupId}`}>
        {t('desktopAccess.groups.size', { count })}
      </Link>
      <ActionsMenu
        label={t('desktopAccess.actionsFor', { name })}
        actions={[
          may(stationMessages.send) && {
            label: t('stationMessages.send'),
            run: () => setOpen('message'),
          },
          mayManage && { label: t('desktopAccess.groups.rename'), run: () => setOpen('rename') },
          mayManage && {
            label: t('devices.delete.action'),
            isDanger: true,
            run: () => setOpen('delete'),
          },
        ]}
      />
      {open === 'message' && <MessageDialog to={{ workstationGroupId }} {...{ name, onClose }} />}
      {open === 'rename' && <NameDialog {...{ group, onClose }} />}
      {open === 'delete' && (
        <ConfirmDialog
          title={t('devices.delete.title', { name })}
          action={t('devices.delete.action')}
          isDanger
          onClose={onClose}
          onConfirm={() => write(desktopAccess.deleteGroup, { workstationGroupId })}
        >
          {t('desktopAccess.groups.deleteBody')}
        </ConfirmDialog>
      )}
    </Item>
  );
}

export function GroupsTab(): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const add = useMay()(desktopAccess.saveGroup) && (
    <NewButton label={t('desktopAccess.groups.add')} isSmall onPress={() => setAdding(true)} />
  );
  return (
    <Card title={t('desktopAccess.tabs.groups')} actions={add} isFlush>
      <Loaded query={useOperation(desktopAccess.groups, {})}>
        {({ rows }) => (
          <ItemList
            firstUse={{
              icon: Boxes,
              title: t('desktopAccess.groups.none'),
              hint: t('desktopAccess.groups.hint'),
            }}
          >
            {rows.map((group) => (
              <GroupItem key={group.workstationGroupId} group={group} />
            ))}
          </ItemList>
        )}
      </Loaded>
      {isAdding && <NameDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}
