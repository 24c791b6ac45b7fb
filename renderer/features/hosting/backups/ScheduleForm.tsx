import type { ReactNode } from 'react';
import { backupIntervals, backups, type BackupSchedule } from '#contract/hosting/backups';
import { invalidFields, message } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { SettingsForm, useSettingsForm } from '#renderer/features/platform/companies';
import { Card, Columns, SelectField, Stack, Switch, TextField } from '#renderer/ui';

interface ScheduleFormProps {
  schedule: BackupSchedule & { isCopiedElsewhere: boolean };
  hasPhrase: boolean;
  usualFolder: string;
  onSaved: () => void;
}

export function ScheduleForm({
  schedule,
  hasPhrase,
  usualFolder,
  onSaved,
}: ScheduleFormProps): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    {
      everyHours: schedule.everyHours,
      keep: String(schedule.keep),
      folder: schedule.folder ?? '',
      isCopiedElsewhere: schedule.isCopiedElsewhere,
      password: '',
      passwordAgain: '',
    },
    async ({ keep, password, passwordAgain, ...rest }) => {
      if (password !== passwordAgain)
        throw invalidFields({ passwordAgain: message('fields', 'mismatch') });
      await write(backups.saveSchedule, {
        ...rest,
        keep: Number(keep),
        password: password || undefined,
      });
      onSaved();
    },
    'installation.manage',
  );
  return (
    <SettingsForm form={form}>
      <Card title={t('backups.schedule.title')}>
        <Stack>
          <Columns>
            <SelectField
              {...form.field('everyHours')}
              label={t('backups.schedule.everyHours')}
              hint={t('backups.schedule.whileRunning')}
              options={backupIntervals.map((value) => ({
                value,
                label: t(`backups.schedule.intervals.${value}`),
              }))}
            />
            <TextField
              {...form.field('keep')}
              label={t('backups.schedule.keep')}
              hint={t('backups.schedule.keepHint')}
              inputMode="numeric"
            />
          </Columns>
          <TextField
            {...form.field('folder')}
            label={t('backups.schedule.folder')}
            hint={t('backups.schedule.folderHint', { folder: usualFolder })}
          />
          <Switch
            {...form.field('isCopiedElsewhere')}
            label={t('backups.schedule.isCopiedElsewhere')}
          />
          <Columns>
            <TextField
              {...form.field('password')}
              label={t(hasPhrase ? 'backups.schedule.password' : 'backups.schedule.newPassword')}
              hint={t(
                hasPhrase ? 'backups.schedule.passwordHint' : 'backups.schedule.newPasswordHint',
              )}
              type="password"
            />
            <TextField
              {...form.field('passwordAgain')}
              label={t('backups.schedule.passwordAgain')}
              type="password"
            />
          </Columns>
        </Stack>
      </Card>
    </SettingsForm>
  );
}
