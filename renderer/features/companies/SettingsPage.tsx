import { getCountries } from 'libphonenumber-js/min';
import { useState, type ReactNode } from 'react';
import { companies, type Settings } from '../../../contract/companies/index.ts';
import { t, useMay, useOperation, useWrite } from '../../core/index.ts';
import {
  ActionBar,
  Button,
  Card,
  Columns,
  Loaded,
  notify,
  Page,
  PageForm,
  SelectField,
  Stack,
  Switch,
  Text,
  TextField,
  useForm,
} from '../../ui/index.ts';

type NumberName = 'minLength' | 'maxLength' | 'pinLength' | 'lockoutFailures' | 'lockoutMinutes';

function countryOptions(): { value: string; label: string }[] {
  const names = new Intl.DisplayNames('en', { type: 'region' });
  return getCountries()
    .map((value) => ({ value, label: names.of(value) ?? value }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

function SettingsForm({ settings: { password, ...others } }: { settings: Settings }): ReactNode {
  const write = useWrite();
  const [countries] = useState(countryOptions);
  const isDisabled = !useMay()(companies.saveSettings);
  const form = useForm({
    initial: {
      ...password,
      ...others,
      minLength: String(password.minLength),
      maxLength: String(password.maxLength),
      pinLength: String(others.pinLength),
      lockoutFailures: String(others.lockoutFailures),
      lockoutMinutes: String(others.lockoutMinutes),
    },
    async submit({ upper, lower, digit, special, allowMultipleAccessBadges, region, ...numbers }) {
      await write(companies.saveSettings, {
        password: {
          minLength: Number(numbers.minLength),
          maxLength: Number(numbers.maxLength),
          upper,
          lower,
          digit,
          special,
        },
        pinLength: Number(numbers.pinLength),
        lockoutFailures: Number(numbers.lockoutFailures),
        lockoutMinutes: Number(numbers.lockoutMinutes),
        allowMultipleAccessBadges,
        region,
      });
      notify('good', t('settings.saved'));
    },
  });
  const number = (name: NumberName): ReactNode => (
    <TextField
      {...form.field(name)}
      label={t(`settings.fields.${name}`)}
      inputMode="numeric"
      isDisabled={isDisabled}
    />
  );

  const actions = (
    <ActionBar>
      {isDisabled ? (
        <Text muted>{t('settings.readOnly')}</Text>
      ) : (
        <Button type="submit" variant="primary" isPending={form.isPending}>
          {t('common.save')}
        </Button>
      )}
    </ActionBar>
  );
  return (
    <PageForm form={form} actions={actions}>
      <Card title={t('settings.badges')}>
        <Switch
          {...form.field('allowMultipleAccessBadges')}
          label={t('settings.fields.allowMultipleAccessBadges')}
          hint={t('settings.multipleBadgesHint')}
          isDisabled={isDisabled}
        />
      </Card>
      <Card title={t('settings.passwords')}>
        <Stack>
          <Columns>
            {number('minLength')}
            {number('maxLength')}
          </Columns>
          <Columns>
            {(['upper', 'lower', 'digit', 'special'] as const).map((name) => (
              <Switch
                key={name}
                {...form.field(name)}
                label={t(`settings.fields.${name}`)}
                isDisabled={isDisabled}
              />
            ))}
          </Columns>
          <Columns>{number('pinLength')}</Columns>
        </Stack>
      </Card>
      <Card title={t('settings.lockout')}>
        <Columns>
          {number('lockoutFailures')}
          {number('lockoutMinutes')}
        </Columns>
      </Card>
      <Card title={t('settings.phones')}>
        <Columns>
          <SelectField
            {...form.field('region')}
            label={t('settings.fields.region')}
            options={countries}
            isDisabled={isDisabled}
          />
        </Columns>
      </Card>
    </PageForm>
  );
}

export function SettingsPage(): ReactNode {
  const settings = useOperation(companies.settings, {});
  return (
    <Page title={t('settings.title')} summary={t('settings.summary')} isNarrow>
      <Loaded query={settings}>{(loaded) => <SettingsForm settings={loaded} />}</Loaded>
    </Page>
  );
}
