import { useState, type ReactNode } from 'react';
import { epcs, type Prescriber } from '../../../../contract/epcs/index.ts';
import { factorName, type FactorName } from '../../../../contract/factors/index.ts';
import { t, useOperation } from '../../../core/index.ts';
import {
  Alert,
  Button,
  Columns,
  Dialog,
  Loaded,
  Row,
  SelectField,
  Stack,
} from '../../../ui/index.ts';

export function TryCheckDialog({
  prescriber: { uniqueUserId, fullName: name },
  onClose,
}: {
  prescriber: Prescriber;
  onClose: () => void;
}): ReactNode {
  const [first, setFirst] = useState<FactorName>('password');
  const [second, setSecond] = useState<FactorName>('hardwareToken');
  const query = useOperation(
    epcs.tryCheck,
    { uniqueUserId, factors: [first, second] },
    { isKept: false },
  );
  const options = factorName.options.map((value) => ({
    value,
    label: t(`factors.names.${value}`),
  }));
  return (
    <Dialog title={t('roster.check.title')} onClose={onClose} isWide>
      <Stack>
        <p>{t('roster.check.body', { name })}</p>
        <Columns>
          <SelectField
            label={t('roster.check.first')}
            value={first}
            onChange={setFirst}
            options={options}
          />
          <SelectField
            label={t('roster.check.second')}
            value={second}
            onChange={setSecond}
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
