import type { ReactNode } from 'react';
import { companies, idleCountdownSeconds, type Settings } from '#contract/platform/companies';
import { invalidFields } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { Card, Columns, Stack, Switch, TextField } from '#renderer/ui';
import { SettingsForm, useSettingsForm } from './SettingsForm.tsx';

export function SignInRulesForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const { minLength, maxLength, ...classes } = settings.password;
  const form = useSettingsForm(
    {
      ...classes,
      minLength: String(minLength),
      maxLength: String(maxLength),
      pinLength: String(settings.pinLength),
      passwordExpiryDays: String(settings.passwordExpiryDays),
      pinExpiryDays: String(settings.pinExpiryDays),
      lockoutFailures: String(settings.lockoutFailures),
      lockoutMinutes: String(settings.lockoutMinutes),
    },
    ({ upper, lower, digit, special, ...numbers }) =>
      write(companies.saveSettings, {
        password: {
          minLength: Number(numbers.minLength),
          maxLength: Number(numbers.maxLength),
          upper,
          lower,
          digit,
          special,
        },
        pinLength: Number(numbers.pinLength),
        passwordExpiryDays: Number(numbers.passwordExpiryDays),
        pinExpiryDays: Number(numbers.pinExpiryDays),
        lockoutFailures: Number(numbers.lockoutFailures),
        lockoutMinutes: Number(numbers.lockoutMinutes),
      }),
  );
  return (
    <SettingsForm form={form}>
      <Card title={t('settings.passwords')}>
        <Columns>
          <TextField {...form.setting('minLength')} inputMode="numeric" />
          <TextField {...form.setting('maxLength')} inputMode="numeric" />
          {(['upper', 'lower', 'digit', 'special'] as const).map((name) => (
            <Switch key={name} {...form.setting(name)} />
          ))}
          <TextField
            {...form.setting('pinLength')}
            inputMode="numeric"
            hint={t('settings.nextSet')}
          />
        </Columns>
      </Card>
      <Card title={t('settings.expiry')}>
        <Columns>
          {(['passwordExpiryDays', 'pinExpiryDays'] as const).map((name) => (
            <TextField
              key={name}
              {...form.setting(name)}
              inputMode="numeric"
              hint={t('settings.expiryHint')}
            />
          ))}
        </Columns>
      </Card>
      <Card title={t('settings.lockout')}>
        <Columns>
          <TextField {...form.setting('lockoutFailures')} inputMode="numeric" />
          <TextField {...form.setting('lockoutMinutes')} inputMode="numeric" />
        </Columns>
      </Card>
    </SettingsForm>
  );
}

const longestIdleMinutes = 720;

export function SessionsForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    { idleMinutes: String(settings.idleSeconds / 60), sessionHours: String(settings.sessionHours) },
    async ({ idleMinutes, sessionHours }) => {
      // Checked here, since the service would word its limits in seconds.
      const minutes = Number(idleMinutes);
      if (!(minutes >= 1 && minutes <= longestIdleMinutes))
        throw invalidFields({ idleMinutes: t('settings.idleRange', { most: longestIdleMinutes }) });
      const idleSeconds = Math.round(minutes * 60);
      await write(companies.saveSessionSettings, {
        idleSeconds,
        sessionHours: Number(sessionHours),
      });
    },
  );
  return (
    <SettingsForm form={form}>
      <Card>
        <Columns>
          <TextField
            {...form.setting('idleMinutes')}
            inputMode="numeric"
            hint={t('settings.idleHint', { seconds: idleCountdownSeconds })}
          />
          <TextField
            {...form.setting('sessionHours')}
            inputMode="numeric"
            hint={t('settings.sessionHint')}
          />
        </Columns>
      </Card>
    </SettingsForm>
  );
}

export function BadgeRulesForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const { allowMultipleAccessBadges, allowAdminCustomizeBadges } = settings;
  const form = useSettingsForm({ allowMultipleAccessBadges, allowAdminCustomizeBadges }, (values) =>
    write(companies.saveSettings, values),
  );
  return (
    <SettingsForm form={form}>
      <Card>
        <Stack>
          <Switch
            {...form.setting('allowMultipleAccessBadges')}
            hint={t('settings.multipleBadgesHint')}
          />
          <Switch
            {...form.setting('allowAdminCustomizeBadges')}
            hint={t('settings.customBadgesHint')}
          />
        </Stack>
      </Card>
    </SettingsForm>
  );
}

export function SelfServiceForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const { isUserPortalEnabled, isEnableEnrollment, offersPasskeys } = settings;
  const form = useSettingsForm(
    { isUserPortalEnabled, isEnableEnrollment, offersPasskeys },
    (values) => write(companies.saveSettings, values),
  );
  return (
    <SettingsForm form={form}>
      <Card>
        <Stack>
          {(['isUserPortalEnabled', 'isEnableEnrollment', 'offersPasskeys'] as const).map(
            (name) => (
              <Switch
                key={name}
                {...form.setting(name)}
                hint={t(`settings.selfServiceHints.${name}`)}
              />
            ),
          )}
        </Stack>
      </Card>
    </SettingsForm>
  );
}
