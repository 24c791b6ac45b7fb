import { useId, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  epcs,
  mode,
  rulesInput,
  seat,
  type Named,
  type Rules,
  type SetUp,
  type ShownRules,
} from '#contract/epcs';
import { parseInput, paths } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import { AnyonePicker } from '#renderer/features/access/applications';
import {
  Card,
  FilterChips,
  Loaded,
  Note,
  notify,
  Page,
  PageActions,
  PageForm,
  SelectField,
  Stack,
  useForm,
} from '#renderer/ui';
import { SignDialog } from '../own/SignDialog.tsx';
import { RowsField } from '../RowsField.tsx';
import { seatsIn } from './RulesCard.tsx';

const noRules: ShownRules = {
  mode: 'institution',
  seats: { proof: [], approve: [], enter: [], execute: [] },
  tokenModels: [],
  laboratoryReports: [],
};

function rulesFrom(shown: ShownRules): Rules {
  const seats = seat.options.map((name) => [
    name,
    seatsIn(shown.mode).includes(name)
      ? shown.seats[name].map((holder) => holder.uniqueUserId)
      : [],
  ]);
  return { ...shown, seats: Object.fromEntries(seats) as Rules['seats'] };
}

interface SeatFieldProps {
  label: string;
  hint: string;
  holders: Named[];
  onChange: (holders: Named[]) => void;
}

function SeatField({ label, hint, holders, onChange }: SeatFieldProps): ReactNode {
  const without = (id: string): Named[] =>
    holders.filter(({ uniqueUserId }) => uniqueUserId !== id);
  return (
    <Stack gap={2}>
      <AnyonePicker
        label={label}
        placeholder={t('epcs.rules.addPerson')}
        onPick={({ uniqueUserId, fullName }) =>
          onChange([...without(uniqueUserId), { uniqueUserId, fullName }])
        }
      />
      <Note>{hint}</Note>
      <FilterChips
        chips={holders.map(({ uniqueUserId, fullName }) => ({
          label: fullName,
          onRemove: () => onChange(without(uniqueUserId)),
        }))}
      />
    </Stack>
  );
}

function RulesForm({
  setUp: { rules, stockedModels, isUnappointed },
}: {
  setUp: SetUp;
}): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const modelsId = useId();
  const [isSigning, setSigning] = useState(false);
  const leave = async (news: string): Promise<void> => {
    notify('good', news);
    await navigate(paths.epcsSetUp);
  };
  const form = useForm({
    initial: rules ?? noRules,
    async submit(values) {
      // Checked here too, before anyone spends a code on it.
      const wanted = parseInput(rulesInput, rulesFrom(values));
      if (!isUnappointed) return setSigning(true);
      await write(epcs.appoint, wanted);
      await leave(t('epcs.rules.saved'));
    },
  });
  const { values } = form;

  const action = t(isUnappointed ? 'epcs.rules.set' : 'epcs.rules.sign');
  const actions = (
    <PageActions form={form} action={action} onCancel={() => void navigate(paths.epcsSetUp)} />
  );
  return (
    <>
      <PageForm form={form} actions={actions}>
        <Card title={t('epcs.rules.people')}>
          <Stack gap={5}>
            <SelectField
              {...form.field('mode')}
              label={t('epcs.fields.mode')}
              hint={t(`epcs.modeHints.${values.mode}`)}
              options={mode.options.map((value) => ({ value, label: t(`epcs.modes.${value}`) }))}
            />
            {seatsIn(values.mode).map((name) => (
              <SeatField
                key={name}
                label={t(`epcs.fields.${name}Seat`)}
                hint={t(
                  values.mode === 'practice' && name === 'execute'
                    ? 'epcs.seatHints.registrant'
                    : `epcs.seatHints.${name}`,
                )}
                holders={values.seats[name]}
                onChange={(holders) => form.set({ seats: { ...values.seats, [name]: holders } })}
              />
            ))}
          </Stack>
        </Card>
        <Card title={t('epcs.fields.tokenModels')}>
          <Stack>
            <p>{t('epcs.rules.modelsHint')}</p>
            <RowsField
              {...form.field('tokenModels')}
              form={form}
              label={t('epcs.rules.model')}
              addLabel={t('epcs.rules.addModel')}
              columns={{
                model: { label: t('epcs.rules.model'), list: modelsId },
                certificate: { label: t('epcs.rules.certificate') },
              }}
            />
            <datalist id={modelsId}>
              {stockedModels.map((model) => (
                <option key={model} value={model} />
              ))}
            </datalist>
          </Stack>
        </Card>
        <Card title={t('epcs.fields.laboratoryReports')}>
          <Stack>
            <p>{t('epcs.rules.reportsHint')}</p>
            <RowsField
              {...form.field('laboratoryReports')}
              form={form}
              label={t('epcs.rules.report')}
              addLabel={t('epcs.rules.addReport')}
              columns={{
                engine: { label: t('epcs.rules.engine') },
                laboratory: { label: t('epcs.rules.laboratory') },
                reference: { label: t('epcs.rules.reference') },
              }}
            />
          </Stack>
        </Card>
      </PageForm>
      {isSigning && (
        <SignDialog
          title={t('epcs.rules.propose')}
          action={action}
          onSign={(answers) =>
            write(epcs.propose, { rules: rulesFrom(values), answers }).then(() =>
              leave(t('epcs.rules.proposed')),
            )
          }
          onClose={() => setSigning(false)}
        >
          <p>{t('epcs.rules.takesTwo')}</p>
        </SignDialog>
      )}
    </>
  );
}

export default function RulesPage(): ReactNode {
  const query = useOperation(epcs.setUp, {});
  const summary =
    query.data && t(query.data.isUnappointed ? 'epcs.rules.once' : 'epcs.rules.takesTwo');
  return (
    <Page title={t('epcs.rules.title')} summary={summary} isNarrow>
      <Loaded query={query}>{(setUp) => <RulesForm setUp={setUp} />}</Loaded>
    </Page>
  );
}
