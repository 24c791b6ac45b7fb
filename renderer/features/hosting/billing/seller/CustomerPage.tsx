import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { seller, type Subscription } from '#contract/hosting/billing';
import { planIds, planName } from '#contract/platform/plans';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Columns,
  FormDialog,
  Loaded,
  notify,
  Page,
  SelectField,
  Split,
  Switch,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import { HeldAddOns } from '../HeldAddOns.tsx';
import { frequencyOptions } from '../labels.ts';
import { PlanCard } from '../PlanCard.tsx';
import { centsIn, dollarsText, limitInput, wholeNumberIn } from './amounts.ts';
import { CustomerInvoices } from './CustomerInvoices.tsx';

interface TermsDialogProps {
  company: string;
  subscription: Subscription;
  onClose: () => void;
}

function TermsDialog({ company, subscription, onClose }: TermsDialogProps): ReactNode {
  const write = useWrite();
  const { agreed, companyName: name } = subscription;
  const form = useForm({
    initial: {
      subscriptionId: subscription.subscriptionId,
      paymentFrequency: subscription.nextPaymentFrequency,
      ...{ expiryDate: subscription.expiryDate ?? '', renews: !subscription.isCancelled },
      cost: dollarsText(agreed.cost),
      ...{ usersMax: limitInput(agreed.usersMax), adminMax: limitInput(agreed.adminMax) },
    },
    async submit({ subscriptionId, paymentFrequency, renews, ...typed }) {
      await write(seller.assign, {
        ...{ company, subscriptionId, paymentFrequency, renews },
        expiryDate: typed.expiryDate || null,
        cost: typed.cost.trim() ? centsIn(typed, 'cost') : null,
        usersMax: wholeNumberIn(typed, 'usersMax'),
        adminMax: wholeNumberIn(typed, 'adminMax'),
      });
      notify('good', t('billing.seller.assigned', { name }));
      onClose();
    },
  });
  const isBilled = form.values.subscriptionId !== planIds.trial && form.values.expiryDate !== '';
  const listHint = t('billing.seller.listHint');
  return (
    <FormDialog
      title={t('billing.seller.assignTitle', { name })}
      form={form}
      onClose={onClose}
      isWide
    >
      <Columns>
        <SelectField
          label={t('billing.fields.plan')}
          options={Object.values(planIds).map((value) => ({ value, label: planName(value) }))}
          {...form.field('subscriptionId')}
        />
        <TextField
          label={t('billing.fields.expiryDate')}
          type="date"
          hint={t('billing.seller.expiryHint')}
          {...form.field('expiryDate')}
        />
        <TextField
          label={t('billing.fields.usersMax')}
          hint={listHint}
          {...form.field('usersMax')}
        />
        <TextField
          label={t('billing.fields.adminMax')}
          hint={listHint}
          {...form.field('adminMax')}
        />
      </Columns>
      {isBilled && <Switch label={t('billing.fields.renews')} {...form.field('renews')} />}
      {isBilled && form.values.renews && (
        <Columns>
          <SelectField
            label={t('billing.fields.nextFrequency')}
            options={frequencyOptions()}
            {...form.field('paymentFrequency')}
          />
          <TextField
            label={t('billing.fields.agreedCost')}
            hint={listHint}
            {...form.field('cost')}
          />
        </Columns>
      )}
      <Text muted>{t('billing.seller.assignNote')}</Text>
    </FormDialog>
  );
}

export default function CustomerPage(): ReactNode {
  const { company = '' } = useParams();
  const [isChanging, setChanging] = useState(false);
  const change = (
    <Button variant="primary" onPress={() => setChanging(true)}>
      {t('billing.seller.assign')}
    </Button>
  );
  return (
    <Loaded query={useOperation(seller.subscription, { company })}>
      {(subscription) => (
        <Page title={subscription.companyName} summary={company} actions={change}>
          <Split
            main={<PlanCard subscription={subscription} actions={null} />}
            side={<HeldAddOns addOns={subscription.addOns} isOwn={false} />}
            below={<CustomerInvoices company={company} />}
          />
          {isChanging && (
            <TermsDialog
              company={company}
              subscription={subscription}
              onClose={() => setChanging(false)}
            />
          )}
        </Page>
      )}
    </Loaded>
  );
}
