import { Check, PackagePlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { billing, type OfferedAddOn } from '#contract/hosting/billing';
import type { InputOf } from '#contract/platform/core';
import { formatNumber, t, useOperation, useOperator, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  Checkbox,
  Dialog,
  EmptyState,
  Loaded,
  notify,
  Page,
  Pill,
  Row,
  SelectField,
  Stack,
  Text,
  type Closable,
} from '#renderer/ui';
import styles from '../Billing.module.css';
import { Lines, periodText } from '../InvoiceDocument.tsx';
import { addOnPrice } from '../labels.ts';
import { NotBilled } from '../NotBilled.tsx';
import { AddressForm } from './AddressForm.tsx';
import { PayForm } from './PayForm.tsx';
import { pageAfter } from './UpgradePage.tsx';

type Chosen = InputOf<typeof billing.quoteAddOns>['addOns'];

function Purchase({ addOns, onClose }: Closable<{ addOns: Chosen }>): ReactNode {
  const [write, navigate] = [useWrite(), useNavigate()];
  const query = useOperation(billing.quoteAddOns, { addOns }, { isKept: false });
  const needsAddress = useOperation(billing.address, {}).data?.address === null;
  const back = { label: t('common.cancel'), run: onClose };
  if (needsAddress) {
    return (
      <Dialog title={t('billing.upgrade.steps.address')} onClose={onClose} isWide>
        <AddressForm action={t('common.continue')} back={back} onSaved={() => undefined} />
      </Dialog>
    );
  }
  return (
    <Dialog title={t('billing.addOns.confirm')} onClose={onClose} isWide>
      <Loaded query={query}>
        {(quote) => (
          <Stack>
            <Lines quote={quote} />
            <Text muted>{t('billing.addOns.terms', { period: periodText(quote) })}</Text>
            <PayForm
              total={quote.totalAmount}
              issue={() => write(billing.orderAddOns, { addOns })}
              back={back}
              onDone={(invoice) => {
                if (invoice.payment) notify('good', t('billing.addOns.done'));
                void navigate(pageAfter(invoice));
              }}
            />
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

interface ChoiceProps {
  addOn: OfferedAddOn;
  units: number;
  onChange: (units: number) => void;
}

function Choice({ addOn, units, onChange }: ChoiceProps): ReactNode {
  const { name, isPurchased, purchaseType, options } = addOn;
  if (isPurchased) {
    return (
      <Pill tone="good">
        <Check size={12} aria-hidden /> {t('billing.addOns.purchased')}
      </Pill>
    );
  }
  if (purchaseType === 'B')
    return (
      <Checkbox
        aria-label={name}
        isSelected={units > 0}
        onChange={(isOn) => onChange(Number(isOn))}
      />
    );
  const amounts = options.map((value) => ({ value, label: formatNumber(value) }));
  return (
    <SelectField
      label={name}
      hidesLabel
      value={units}
      onChange={onChange}
      options={[{ value: 0, label: t('billing.addOns.noUnits') }, ...amounts]}
    />
  );
}

function Offers({ rows }: { rows: OfferedAddOn[] }): ReactNode {
  const [chosen, setChosen] = useState<Chosen>({});
  const [isBuying, setBuying] = useState(false);
  if (rows.length === 0)
    return <EmptyState icon={PackagePlus} title={t('billing.addOns.noneOffered')} />;
  return (
    <Stack>
      <table className={styles.lines} data-choices>
        <thead>
          <tr>
            <th>{t('billing.invoice.item')}</th>
            <th>{t('billing.addOns.priceHeader')}</th>
            <th>{t('billing.addOns.action')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((addOn) => (
            <tr key={addOn.enum}>
              <td>{addOn.name}</td>
              <td>{addOnPrice(addOn)}</td>
              <td>
                <Choice
                  addOn={addOn}
                  units={chosen[addOn.enum] ?? 0}
                  onChange={(units) => setChosen({ ...chosen, [addOn.enum]: units })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Row justify="end">
        <Button
          variant="primary"
          isDisabled={!Object.values(chosen).some(Boolean)}
          onPress={() => setBuying(true)}
        >
          {t('common.continue')}
        </Button>
      </Row>
      {isBuying && <Purchase addOns={chosen} onClose={() => setBuying(false)} />}
    </Stack>
  );
}

export default function AddOnsPage(): ReactNode {
  const { plan } = useOperator();
  const query = useOperation(billing.offeredAddOns, plan && {});
  if (!plan) return <NotBilled />;
  return (
    <Page title={t('billing.addOns.title')} summary={t('billing.addOns.summary')} isNarrow>
      <Card>
        <Loaded query={query}>{({ rows }) => <Offers rows={rows} />}</Loaded>
      </Card>
    </Page>
  );
}
