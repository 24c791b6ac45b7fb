import { getCountries } from 'libphonenumber-js/min';
import { useState, type ReactNode } from 'react';
import { companies, displayName, nameFormat, type Settings } from '#contract/platform/companies';
import { languages } from '#contract/platform/core';
import { t, useOperator, useWrite } from '#renderer/core';
import { Card, Columns, SelectField, Stack, Switch, Text, TextField } from '#renderer/ui';
import { SettingsForm, useSettingsForm } from './SettingsForm.tsx';
import { TimeZoneField } from './TimeZoneField.tsx';

function countryOptions(): { value: string; label: string }[] {
  const names = new Intl.DisplayNames('en', { type: 'region' });
  return getCountries()
    .map((value) => ({ value, label: names.of(value) ?? value }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

export function CompanyForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const { user, company } = useOperator();
  const [countries] = useState(countryOptions);
  const form = useSettingsForm(
    {
      companyName: company.companyName,
      region: settings.region,
      nameFormat: settings.nameFormat,
      timeZone: settings.timeZone ?? '',
    },
    (values) => write(companies.saveCompany, { ...values, timeZone: values.timeZone || undefined }),
  );
  return (
    <SettingsForm form={form}>
      <Card>
        <Columns>
          <TextField {...form.setting('companyName')} />
          <SelectField {...form.setting('region')} options={countries} />
          <TimeZoneField
            {...form.setting('timeZone')}
            hint={t('settings.timeZoneHint')}
            placeholder={t('settings.noTimeZone')}
          />
          <SelectField
            {...form.setting('nameFormat')}
            hint={t('settings.nameFormatHint', {
              example: displayName(user, form.values.nameFormat),
            })}
            options={nameFormat.options.map((value) => ({
              value,
              label: t(`settings.nameFormats.${value}`),
            }))}
          />
        </Columns>
      </Card>
    </SettingsForm>
  );
}

export function LanguagesForm({ settings }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    { languages: settings.languages, defaultLanguage: settings.defaultLanguage },
    (values) => write(companies.saveLanguages, values),
  );
  const { value: offered, onChange, isDisabled } = form.setting('languages');
  return (
    <SettingsForm form={form}>
      <Card>
        <Stack>
          <Text muted>{t('settings.languagesHint')}</Text>
          {languages.map((language) => (
            <Switch
              key={language}
              label={t(`settings.languageNames.${language}`)}
              value={offered.includes(language)}
              isDisabled={isDisabled || language === form.values.defaultLanguage}
              onChange={(isOn) =>
                onChange(
                  languages.filter((code) => (code === language ? isOn : offered.includes(code))),
                )
              }
            />
          ))}
          <Columns>
            <SelectField
              {...form.setting('defaultLanguage')}
              hint={t('settings.defaultLanguageHint')}
              options={offered.map((value) => ({
                value,
                label: t(`settings.languageNames.${value}`),
              }))}
            />
          </Columns>
        </Stack>
      </Card>
    </SettingsForm>
  );
}
