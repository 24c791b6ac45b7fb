import type { ReactNode } from 'react';
import { branding, brandingImages, type Branding } from '#contract/platform/branding';
import { t, useMay, useOperation, useOperator, useWrite } from '#renderer/core';
import {
  ActionBar,
  Button,
  Card,
  GateFrame,
  Loaded,
  notify,
  Page,
  PageForm,
  Stack,
  Submit,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import styles from './Branding.module.css';
import { ColourField, isColour, PictureField } from './fields.tsx';

type Values = Record<keyof Branding, string>;

const colours = ['primaryColor', 'secondaryColor', 'backgroundColor'] as const;

function mapParts<From, To>(
  parts: Record<keyof Branding, From>,
  change: (value: From, name: keyof Branding) => To,
): Record<keyof Branding, To> {
  const entries = Object.entries(parts).map(([name, value]) => [
    name,
    change(value, name as keyof Branding),
  ]);
  return Object.fromEntries(entries) as Record<keyof Branding, To>;
}

function Preview({ values }: { values: Values }): ReactNode {
  const { companyName } = useOperator().company;
  const draft = mapParts(values, (value, name) =>
    name.endsWith('Color') && !isColour(value) ? null : value || null,
  );
  const idle = { value: '', onChange: () => undefined };
  return (
    <Card title={t('branding.preview')} isFlush>
      <div className={styles.preview} inert>
        <GateFrame branding={draft}>
          <header>
            <h2>{companyName}</h2>
            <p>{t('signIn.summary')}</p>
          </header>
          <Stack>
            <TextField {...idle} label={t('person.userName')} />
            <TextField {...idle} label={t('factors.names.password')} />
            <Button variant="primary">{t('signIn.action')}</Button>
          </Stack>
        </GateFrame>
      </div>
    </Card>
  );
}

const labelOf = (name: keyof Branding): string => t(`branding.fields.${name}`);

function BrandingForm({ saved }: { saved: Branding }): ReactNode {
  const write = useWrite();
  const isDisabled = !useMay()(branding.save);
  const form = useForm({
    initial: mapParts(saved, (value) => value ?? ''),
    async submit(values) {
      await write(
        branding.save,
        mapParts(values, (value) => value || null),
      );
      notify('good', t('branding.saved'));
    },
  });
  const part = <Name extends keyof Branding>(name: Name) => ({
    ...form.field(name),
    label: labelOf(name),
    isDisabled,
  });
  const actions = (
    <ActionBar>
      {isDisabled ? (
        <Text muted>{t('settings.readOnly')}</Text>
      ) : (
        <Submit form={form}>{t('common.save')}</Submit>
      )}
    </ActionBar>
  );
  return (
    <PageForm form={form} actions={actions}>
      <div className={styles.layout}>
        <Card>
          <Stack>
            {brandingImages.map((name) => (
              <PictureField key={name} {...part(name)} />
            ))}
            {colours.map((name) => (
              <ColourField key={name} {...part(name)} hint={t(`branding.hints.${name}`)} />
            ))}
            <TextField {...part('displayMessage')} hint={t('branding.hints.displayMessage')} />
          </Stack>
        </Card>
        <Preview values={form.values} />
      </div>
    </PageForm>
  );
}

export default function BrandingPage(): ReactNode {
  const query = useOperation(branding.get, {});
  return (
    <Page title={t('branding.title')} summary={t('branding.summary')}>
      <Loaded query={query}>{(loaded) => <BrandingForm saved={loaded.branding} />}</Loaded>
    </Page>
  );
}
