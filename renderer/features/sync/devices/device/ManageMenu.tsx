import { ChevronDown, Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { users, type CallerVerification } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { devices, type Device } from '#contract/sync/devices';
import { t, useOperation, useWrite } from '#renderer/core';
import { CheckedDialog } from '#renderer/features/sign-in/factors';
import {
  Button,
  ConfirmDialog,
  Menu,
  notify,
  notifyFailure,
  type Closable,
  type MenuAction,
} from '#renderer/ui';
import { DeviceDialog } from '../DeviceDialog.tsx';

function DeactivateDialog({ device, onClose }: Closable<{ device: Device }>): ReactNode {
  const write = useWrite();
  const { deviceId, deviceName: name, kind } = device;
  const holder = device.sources.includes('enrolment') ? device.users[0] : undefined;
  const user = useOperation(users.get, holder ? { uniqueUserId: holder.uniqueUserId } : null).data;
  const deactivate = async (verification?: CallerVerification): Promise<void> => {
    await write(devices.setStatus, { deviceId, verification });
    notify('good', t('devices.deactivate.done', { name }));
    onClose();
  };
  const dialog = {
    title: t('devices.deactivate.title', { name }),
    action: t('devices.deactivate.action'),
    isDanger: true,
    onClose,
  };
  if (!holder) {
    return (
      <ConfirmDialog {...dialog} onConfirm={() => deactivate()}>
        {t(`devices.deactivate.body.${kind}`)}
      </ConfirmDialog>
    );
  }
  return (
    user && (
      <CheckedDialog {...dialog} user={user} run={({ verification }) => deactivate(verification)}>
        {t('devices.deactivate.body.enrolled', { name: user.fullName })}
      </CheckedDialog>
    )
  );
}

export function ManageMenu({ device }: { device: Device }): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [open, setOpen] = useState<'edit' | 'deactivate' | 'delete' | null>(null);
  const onClose = (): void => setOpen(null);
  const { deviceId, deviceName: name } = device;

  const activate = (): void =>
    void write(devices.setStatus, { deviceId, isActive: true }).catch(notifyFailure);
  const actions: MenuAction[] = [
    device.isActive
      ? { label: t('devices.deactivate.action'), isDanger: true, run: () => setOpen('deactivate') }
      : { label: t('devices.activate'), run: activate },
  ];
  if (!device.station)
    actions.push({
      label: t('devices.delete.action'),
      isDanger: true,
      run: () => setOpen('delete'),
    });

  const trigger = (
    <Button>
      {t('users.manage')}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <>
      <Button icon={Pencil} onPress={() => setOpen('edit')}>
        {t('common.edit')}
      </Button>
      <Menu trigger={trigger} groups={[{ actions }]} />
      {open === 'edit' && <DeviceDialog {...{ device, onClose }} />}
      {open === 'deactivate' && <DeactivateDialog {...{ device, onClose }} />}
      {open === 'delete' && (
        <ConfirmDialog
          title={t('devices.delete.title', { name })}
          action={t('devices.delete.action')}
          isDanger
          onClose={onClose}
          onConfirm={async () => {
            await write(devices.remove, { deviceId });
            notify('good', t('devices.delete.done', { name }));
            void navigate(paths.devices, { replace: true });
          }}
        >
          {t('devices.delete.body')}
        </ConfirmDialog>
      )}
    </>
  );
}
