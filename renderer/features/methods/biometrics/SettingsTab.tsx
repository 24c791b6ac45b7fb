import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { biometrics } from '#contract/methods/biometrics';
import { biometricKind } from '#contract/platform/capture';
import type { OutputOf } from '#contract/platform/core';
import { t, useCall, useOperation, useWrite } from '#renderer/core';
import { SettingsForm, useSettingsForm } from '#renderer/features/platform/companies';
import {
  Alert,
  Button,
  Card,
  Columns,
  Loaded,
  SelectField,
  Stack,
  Switch,
  useForm,
} from '#renderer/ui';

const attemptChoices = [1, 2, 3, 4, 5].map((value) => ({ value, label: String(value) }));

function Rules({ saved }: { saved: OutputOf<typeof biometrics.settings> }): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    saved,
    async ({ enableFaceVerify: isWanted, ...rules }) => {
      const enableFaceVerify = isWanted && rules.isFaceEnabled;
      // The demand needs faces to be on, so it goes off before them and comes on after them.
      if (!enableFaceVerify) await write(biometrics.saveFaceVerification, { enableFaceVerify });
      await write(biometrics.saveSettings, rules);
      if (enableFaceVerify) await write(biometrics.saveFaceVerification, { enableFaceVerify });
    },
    'biometrics.manage',
  );
  const toggle = (name: Exclude<keyof typeof saved, 'biometricAttempts'>): ReactNode => (
    <Switch {...form.setting(name)} hint={t(`biometrics.hints.${name}`)} />
  );
  return (
    <SettingsForm form={form}>
      <Card title={t('biometrics.settings.what')}>
        <Columns>
          {toggle('isFaceEnabled')}
          {toggle('isPalmEnabled')}
        </Columns>
      </Card>
      <Card title={t('biometrics.settings.how')}>
        <Columns>
          {toggle('needsLiveness')}
          {toggle('isAllowDevice')}
          {form.values.isFaceEnabled && toggle('enableFaceVerify')}
          <SelectField
            {...form.setting('biometricAttempts')}
            options={attemptChoices}
            hint={t('biometrics.hints.biometricAttempts')}
          />
        </Columns>
      </Card>
    </SettingsForm>
  );
}

function ServiceCheck(): ReactNode {
  const call = useCall();
  const [engines, setEngines] = useState<string[]>();
  const form = useForm({
    initial: {},
    async submit() {
      setEngines(undefined);
      const checks = biometricKind.options.map((kind) => call(desktop.checkCapture, { kind }));
      setEngines((await Promise.all(checks)).map(({ engine }) => engine));
    },
  });
  const action = (
    <Button isSmall isPending={form.isPending} onPress={() => void form.submit()}>
      {t('biometrics.engines.check')}
    </Button>
  );
  return (
    <Card title={t('biometrics.engines.title')} actions={action}>
      <Stack>
        <p>{t('biometrics.engines.limits')}</p>
        {engines && (
          <Alert tone="good">
            {t('biometrics.engines.ready', { engines: engines.join(', ') })}
          </Alert>
        )}
        {form.message && <Alert tone="bad">{form.message}</Alert>}
      </Stack>
    </Card>
  );
}

export function SettingsTab(): ReactNode {
  return (
    <>
      <ServiceCheck />
      <Loaded query={useOperation(biometrics.settings, {})}>
        {(saved) => <Rules saved={saved} />}
      </Loaded>
    </>
  );
}
