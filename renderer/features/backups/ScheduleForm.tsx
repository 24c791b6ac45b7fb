import type { ReactNode } from 'react';
import { backupIntervals, backups, type BackupSchedule } from '../../../contract/backups/index.ts';
import { invalidFields, message } from '../../../contract/core/index.ts';
import { t, useWrite } from '../../core/index.ts';
import { Card, Columns, SelectField, Stack, TextField } from '../../ui/index.ts';
import { SettingsForm, useSettingsForm } from '../companies/index.ts';

interface ScheduleFormProps {
  /** Null until a password has been chosen. */
  schedule: BackupSchedule | null;
  usualFolder: string;
  onSaved: () => void;
}

export function ScheduleForm({ schedule, usualFolder, onSaved }: ScheduleFormProps): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    {
      everyHours: schedule?.everyHours ?? 24,
      keep: String(schedule?.keep ?? 14),
      folder: schedule?.folder ?? '',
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
          <Columns>
            <TextField
              {...form.field('password')}
              label={t(schedule ? 'backups.schedule.newPassword' : 'backups.schedule.password')}
              hint={t(
                schedule ? 'backups.schedule.newPasswordHint' : 'backups.schedule.passwordHint',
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
