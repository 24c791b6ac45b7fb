import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { deviceKind, devicePlatform, devices, type Device } from '#contract/sync/devices';
import { t, useWrite } from '#renderer/core';
import {
  Columns,
  FormDialog,
  notify,
  SelectField,
  Switch,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { noGroup, useGroupOptions } from './describe.tsx';

/** Adds a device, or changes the one that is given. */
export function DeviceDialog({ device, onClose }: Closable<{ device?: Device }>): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const groups = useGroupOptions(t('devices.noGroup'));
  const form = useForm({
    initial: {
      kind: device?.kind ?? 'workstation',
      deviceName: device?.deviceName ?? '',
      platform: device?.platform ?? 'windows',
      serial: device?.serial ?? '',
      location: device?.location ?? '',
      group: device?.workstationGroupId ?? noGroup,
      isAutoLogin: device?.isAutoLogin ?? false,
    },
    async submit({ kind, group, isAutoLogin, ...typed }) {
      const workstationGroupId = group === noGroup ? null : group;
      const fields = kind === 'phone' ? typed : { ...typed, isAutoLogin, workstationGroupId };
      const saved = await (device
        ? write(devices.edit, { ...fields, deviceId: device.deviceId })
        : write(devices.add, { ...fields, kind }));
      notify('good', t('devices.saved', { name: saved.deviceName }));
      onClose();
      if (!device) void navigate(paths.device(saved.deviceId));
    },
  });
  const isWorkstation = form.values.kind === 'workstation';
  const isNamedElsewhere = device?.sources.some((one) => one !== 'listed' && one !== 'enrolment');

  return (
    <FormDialog
      {...{ form, onClose }}
      title={device ? t('devices.edit', { name: device.deviceName }) : t('devices.add')}
    >
      {!isNamedElsewhere && (
        <TextField
          {...form.field('deviceName')}
          label={t('devices.fields.name')}
          hint={isWorkstation ? t('devices.nameHint') : undefined}
          autoFocus
        />
      )}
      <Columns>
        <SelectField
          {...form.field('kind')}
          label={t('devices.fields.kind')}
          isDisabled={!!device}
          options={deviceKind.options.map((value) => ({
            value,
            label: t(`devices.kinds.${value}`),
          }))}
        />
        <SelectField
          {...form.field('platform')}
          label={t('devices.fields.system')}
          options={devicePlatform.options.map((value) => ({
            value,
            label: t(`devices.platforms.${value}`),
          }))}
        />
        <TextField {...form.field('location')} label={t('devices.fields.location')} />
        <TextField {...form.field('serial')} label={t('devices.fields.serial')} takesBadge />
      </Columns>
      {isWorkstation && (
        <>
          <SelectField
            {...form.field('group')}
            label={t('devices.fields.workstationGroup')}
            options={groups}
          />
          <Switch
            {...form.field('isAutoLogin')}
            label={t('devices.fields.autoLogin')}
            hint={t('devices.autoLoginHint')}
          />
        </>
      )}
    </FormDialog>
  );
}
