import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { epcs, joinDeaNumber, splitDeaNumber, type Prescriber } from '#contract/epcs';
import { users, type User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { AnyonePicker } from '#renderer/features/access/applications';
import { UserLine } from '#renderer/features/people/users';
import {
  Alert,
  Card,
  Columns,
  Loaded,
  Page,
  PageActions,
  PageForm,
  Stack,
  TextField,
  useForm,
} from '#renderer/ui';
import { epcsPaths } from '../paths.ts';
import { RowsField } from '../RowsField.tsx';

function valuesOf(prescriber: Prescriber | null) {
  const { npi, emrId, licence, registrations } = prescriber ?? {};
  return {
    npi: npi ?? '',
    emrId: emrId ?? '',
    licence: {
      number: licence?.number ?? '',
      state: licence?.state ?? '',
      expiry: licence?.expiry ?? '',
    },
    registrations: registrations?.map((one) => ({
      deaNumber: joinDeaNumber(one),
      state: one.state ?? '',
      expiry: one.expiry ?? '',
    })) ?? [{ deaNumber: '', state: '', expiry: '' }],
  };
}

const isFilled = (row: Record<string, string>): boolean => Object.values(row).some(Boolean);

function DetailsForm({
  user,
  prescriber,
}: {
  user: User;
  prescriber: Prescriber | null;
}): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const { uniqueUserId } = user;
  const form = useForm({
    initial: valuesOf(prescriber),
    async submit({ licence, registrations, ...numbers }) {
      await write(epcs.savePrescriber, {
        ...numbers,
        uniqueUserId,
        licence: isFilled(licence) ? licence : null,
        registrations: registrations.some(isFilled)
          ? registrations.map((row) => ({ ...row, ...splitDeaNumber(row.deaNumber) }))
          : [],
      });
      await navigate(paths.prescriber(uniqueUserId));
    },
  });
  const { licence } = form.values;
  const ofLicence = (key: keyof typeof licence) => ({
    label: t(`roster.licence.${key}`),
    value: licence[key],
    error: form.failure?.fields?.[`licence.${key}`],
    onChange: (text: string) => form.set({ licence: { ...licence, [key]: text } }),
  });

  const back = prescriber ? paths.prescriber(uniqueUserId) : paths.prescribers;
  const actions = (
    <PageActions form={form} action={t('common.save')} onCancel={() => void navigate(back)} />
  );
  return (
    <PageForm form={form} actions={actions}>
      {prescriber?.proofing && <Alert tone="info">{t('roster.editWarning')}</Alert>}
      <Card>
        <Stack>
          <UserLine user={user} />
          <Columns>
            <TextField
              {...form.field('npi')}
              label={t('signing.npi')}
              inputMode="numeric"
              autoFocus
            />
            <TextField
              {...form.field('emrId')}
              label={t('signing.emrId')}
              hint={t('roster.emrHint')}
            />
          </Columns>
        </Stack>
      </Card>
      <Card title={t('roster.registrations')}>
        <Stack>
          <p>{t('roster.suffixHint')}</p>
          <RowsField
            {...form.field('registrations')}
            form={form}
            label={t('signing.dea')}
            addLabel={t('roster.addRegistration')}
            columns={{
              deaNumber: { label: t('roster.deaNumber') },
              state: { label: t('roster.state') },
              expiry: { label: t('roster.expiry'), type: 'date' },
            }}
          />
        </Stack>
      </Card>
      <Card title={t('signing.licence')}>
        <Columns>
          <TextField {...ofLicence('number')} />
          <TextField {...ofLicence('state')} />
          <TextField {...ofLicence('expiry')} type="date" />
        </Columns>
      </Card>
    </PageForm>
  );
}

export default function DetailsPage(): ReactNode {
  const navigate = useNavigate();
  const { id } = useParams();
  const who = id ? { uniqueUserId: id } : null;
  const user = useOperation(users.get, who);
  const query = useOperation(epcs.prescriber, who, { isKept: false });
  const title = t(id ? 'roster.edit' : 'roster.add');
  return (
    <Page title={title} summary={t('roster.grantsNothing')} isNarrow>
      {id ? (
        <Loaded query={user}>
          {(person) => (
            <Loaded query={query}>
              {({ prescriber }) => <DetailsForm user={person} prescriber={prescriber} />}
            </Loaded>
          )}
        </Loaded>
      ) : (
        <Card>
          <AnyonePicker
            label={t('roster.person')}
            placeholder={t('roster.personHint')}
            onPick={({ uniqueUserId }) =>
              void navigate(epcsPaths.edit(uniqueUserId), { replace: true })
            }
          />
        </Card>
      )}
    </Page>
  );
}
