import type { ReactNode } from 'react';
import type { WebSettings } from '#contract/access/applications';
import { t } from '#renderer/core';
import { Stack, Switch, Text, TextField, type FormHandle } from '#renderer/ui';
import styles from './Launcher.module.css';

export type WebValues = Omit<WebSettings, 'kind'>;

const selectors = ['userNameSelector', 'passwordSelector', 'submitSelector'] as const;

export const webValuesOf = (settings: Partial<WebSettings>): WebValues => ({
  url: settings.url ?? '',
  userNameSelector: settings.userNameSelector ?? '',
  passwordSelector: settings.passwordSelector ?? '',
  submitSelector: settings.submitSelector ?? '',
  submits: settings.submits ?? true,
});

/** People leave the scheme out, as they do in a browser. */
export const withScheme = (typed: string): string =>
  !typed.trim() || typed.includes('://') ? typed : `https://${typed.trim()}`;

export const webSettingsOf = (values: WebValues): WebSettings => ({
  kind: 'web',
  ...webValuesOf(values),
  url: withScheme(values.url),
});

export function WebFields({ form }: { form: FormHandle<WebValues> }): ReactNode {
  return (
    <>
      <TextField
        {...form.field('url')}
        label={t('launcher.web.url')}
        hint={t('launcher.web.urlHint')}
      />
      <Switch {...form.field('submits')} label={t('launcher.web.submits')} />
      <details className={styles.advanced} open={selectors.some((name) => form.field(name).error)}>
        <summary>{t('launcher.web.advanced')}</summary>
        <Stack>
          <Text muted>{t('launcher.web.advancedHint')}</Text>
          {selectors.map((name) => (
            <TextField key={name} {...form.field(name)} label={t(`launcher.selectors.${name}`)} />
          ))}
        </Stack>
      </details>
    </>
  );
}
