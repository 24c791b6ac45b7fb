import { useState, type ReactNode } from 'react';
import { epcs, type Prescriber } from '#contract/epcs';
import { factorName, factorTraits, type FactorName } from '#contract/sign-in/factors';
import { t, useRows } from '#renderer/core';
import {
  Alert,
  Button,
  Columns,
  Dialog,
  Loaded,
  Row,
  SelectField,
  Stack,
  type Closable,
} from '#renderer/ui';

/** Two of different kinds, those that count first, and the PIN that the line enrols before a password. */
function ownFactors({ credentials }: Prescriber): [FactorName, FactorName] {
  const rank = ({ objection, factor }: Prescriber['credentials'][number]): number =>
    Number(!!objection) * 2 + Number(factor === 'password');
  const own = credentials
    .toSorted((one, other) => rank(one) - rank(other))
    .map(({ factor }) => factor);
  const kindOf = (factor: FactorName) => factorTraits[factor].epcs;
  const [best = 'password'] = own;
  const other =
    own.find((factor) => kindOf(factor) !== kindOf(best)) ??
    (kindOf(best) === 'knowledge' ? 'hardwareToken' : 'password');
  return kindOf(other) === 'knowledge' ? [other, best] : [best, other];
}

export function TryCheckDialog({
  prescriber,
  onClose,
}: Closable<{ prescriber: Prescriber }>): ReactNode {
  const { uniqueUserId, fullName: name } = prescriber;
  const [[first, second], setFactors] = useState(() => ownFactors(prescriber));
  const [applicationId, setApplicationId] = useState<string>();
  const query = useRows(
    epcs.tryCheck,
    { uniqueUserId, factors: [first, second], applicationId },
    { isKept: false },
  );
  const { application, applications = [] } = query.data ?? {};
  const options = factorName.options.map((value) => ({
    value,
    label: t(`factors.names.${value}`),
  }));
  return (
    <Dialog title={t('roster.check.title')} onClose={onClose} isWide>
      <Stack>
        <p>{t('roster.check.body', { name })}</p>
        {application && (
          <SelectField
            label={t('roster.check.application')}
            value={applicationId ?? application.applicationId}
            onChange={setApplicationId}
            options={applications.map((one) => ({ value: one.applicationId, label: one.name }))}
          />
        )}
        <Columns>
          <SelectField
            label={t('roster.check.first')}
            value={first}
            onChange={(factor) => setFactors([factor, second])}
            options={options}
          />
          <SelectField
            label={t('roster.check.second')}
            value={second}
            onChange={(factor) => setFactors([first, factor])}
            options={options}
          />
        </Columns>
        <Loaded query={query}>
          {({ refusal }) => (
            <Alert tone={refusal ? 'bad' : 'good'}>
              {refusal ? t('roster.check.refused', refusal) : t('roster.check.passes', { name })}
            </Alert>
          )}
        </Loaded>
        <Row justify="end">
          <Button onPress={onClose}>{t('common.close')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}
