import { useState, type ComponentType, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  applications,
  categories,
  usesSecret,
  type ApplicationKind,
  type SettingsOf,
} from '#contract/access/applications';
import { paths, type InputOf, type OutputOf } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { PictureField } from '#renderer/features/platform/branding';
import {
  Card,
  Columns,
  FormActions,
  notify,
  Page,
  PageForm,
  SelectField,
  Stack,
  TextField,
  useForm,
  type FormHandle,
} from '#renderer/ui';
import { useIcon } from './ApplicationIcon.tsx';
import { SecretDialog } from './CredentialCard.tsx';
import type { KindFormProps } from './kind.ts';
import { applicationPath } from './path.ts';

interface KindShape<Kind extends ApplicationKind, Values> {
  kind: Kind;
  /** Name a value as its setting is named, and the service's objections stand beside it. */
  valuesOf(settings: Partial<SettingsOf<Kind>>): Values;
  settingsOf(values: Values): NonNullable<InputOf<typeof applications.add>['settings']>;
  Fields?: ComponentType<{ form: FormHandle<Values> }>;
}

/** `icon` is null until it is changed. */
type Common = Record<'name' | 'description' | 'categoryId', string> & { icon: string | null };

const noCategory = 'none';

function CommonFields({ form, application }: KindFormProps & { form: FormHandle<Common> }) {
  const known = useOperation(categories.list, {}).data?.rows ?? [];
  const storedIcon = useIcon(application);
  return (
    <Stack>
      <Columns>
        <TextField {...form.field('name')} label={t('applications.name')} autoFocus />
        <SelectField
          {...form.field('categoryId')}
          label={t('applications.category')}
          options={[
            { value: noCategory, label: t('applications.categories.none') },
            ...known.map(({ categoryId: value, categoryName: label }) => ({ value, label })),
          ]}
        />
      </Columns>
      <TextField
        {...form.field('description')}
        label={t('applications.description')}
        hint={t('common.optional')}
      />
      <PictureField
        {...form.field('icon')}
        value={form.values.icon ?? storedIcon ?? ''}
        label={t('applications.icon')}
      />
    </Stack>
  );
}

function baseOf(address: string): string | undefined {
  const url = URL.parse(address.includes('://') ? address : `https://${address}`);
  return url ? url.origin + url.pathname.replace(/\/$/, '') : undefined;
}

/** The page that adds or edits an application of one kind. */
export function kindForm<Kind extends ApplicationKind, Values extends object>(
  shape: KindShape<Kind, Values>,
): ComponentType<KindFormProps> {
  const { Fields } = shape;
  const kind: ApplicationKind = shape.kind;
  const valuesOf = (settings: object = {}): Values => shape.valuesOf(settings);

  return function KindForm({ application, template }: KindFormProps): ReactNode {
    const write = useWrite();
    const navigate = useNavigate();
    const [added, setAdded] = useState<OutputOf<typeof applications.add>>();
    const [address, setAddress] = useState('');
    const open = (id: string) => navigate(applicationPath(id), { replace: true });
    const fixed = template?.settingsAt('');

    const form = useForm<Common & Values>({
      initial: {
        name: application?.name ?? template?.name ?? '',
        description: application?.description ?? '',
        categoryId: application?.categoryId ?? noCategory,
        icon: null,
        ...valuesOf(application?.settings ?? fixed),
      },
      async submit(values) {
        const { name, description, categoryId, icon } = values;
        const fields = {
          ...{ name, description, settings: shape.settingsOf(values) },
          categoryId: categoryId === noCategory ? null : categoryId,
          ...(icon !== null && { icon: icon || null }),
        };
        if (application) {
          await write(applications.edit, { applicationId: application.applicationId, ...fields });
          notify('good', t('applications.saved', { name }));
          return open(application.applicationId);
        }
        const made = await write(applications.add, fields);
        return usesSecret(made.settings) ? setAdded(made) : open(made.applicationId);
      },
    });

    const followAddress = (typed: string): void => {
      setAddress(typed);
      const base = baseOf(typed.trim());
      if (!base || !template) return;
      // Only what follows from the address, so that the rest of the form keeps what was typed.
      const unfilled = new Map(
        Object.entries(valuesOf(template.settingsAt('https://unfilled.invalid'))),
      );
      const following = Object.entries(valuesOf(template.settingsAt(base))).filter(
        ([name, value]) => JSON.stringify(value) !== JSON.stringify(unfilled.get(name)),
      );
      form.set(Object.fromEntries(following) as Partial<Common & Values>);
    };
    const actions = (
      <FormActions
        form={form}
        action={t(application ? 'common.save' : 'applications.add')}
        onCancel={() =>
          void navigate(
            application ? applicationPath(application.applicationId) : paths.applications,
          )
        }
      />
    );
    return (
      <Page
        title={
          application
            ? t('applications.edit', application)
            : t('applications.addKind', { kind: t(`applications.kinds.${kind}.name`) })
        }
        summary={t(`applications.kinds.${kind}.hint`)}
        isNarrow
      >
        <PageForm form={form} actions={actions}>
          <Card title={t('applications.inCatalogue')}>
            <CommonFields form={form} application={application} />
          </Card>
          {Fields && (
            <Card title={t('applications.connection')}>
              <Stack>
                {template?.exampleAddress && (
                  <TextField
                    label={t('applications.templateAddress', { ...template })}
                    hint={t('applications.templateAddressHint', { ...template })}
                    value={address}
                    onChange={followAddress}
                  />
                )}
                <Fields form={form} />
              </Stack>
            </Card>
          )}
        </PageForm>
        {added && (
          <SecretDialog
            name={added.name}
            secret={added.applicationSecret}
            onClose={() => void open(added.applicationId)}
          />
        )}
      </Page>
    );
  };
}
