import type { ReactNode } from 'react';
import { billing, type BillingAddress } from '#contract/hosting/billing';
import type { PaymentFrequency } from '#contract/platform/plans';
import { countryOptions, t, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Columns,
  Loaded,
  PageForm,
  Row,
  SelectField,
  Submit,
  TextField,
  useForm,
} from '#renderer/ui';
import { frequencyOptions } from '../labels.ts';

interface AddressFormProps {
  action: string;
  back: { label: string; run: () => void };
  /** Given where the form may also change how often renewals are billed. */
  frequency?: PaymentFrequency | undefined;
  onSaved: () => void;
}

const blank = {
  addressLine1: '',
  addressLine2: '',
  city: '',
  state: '',
  postCode: '',
  country: 'US',
};

function Fields(
  props: AddressFormProps & { companyName: string; address: BillingAddress },
): ReactNode {
  const { action, back, frequency, onSaved, companyName, address } = props;
  const write = useWrite();
  const form = useForm({
    initial: { ...address, paymentFrequency: frequency ?? 1 },
    async submit({ paymentFrequency, ...changed }) {
      await write(billing.saveAddress, {
        ...changed,
        paymentFrequency: frequency && paymentFrequency,
      });
      onSaved();
    },
  });
  const text = (name: Exclude<keyof BillingAddress, 'country'>): ReactNode => (
    <TextField label={t(`billing.fields.${name}`)} {...form.field(name)} />
  );
  const actions = (
    <Row justify="end">
      <Button onPress={back.run}>{back.label}</Button>
      <Submit form={form}>{action}</Submit>
    </Row>
  );
  return (
    <PageForm form={form} actions={actions}>
      <Columns>
        <TextField
          label={t('billing.fields.company')}
          value={companyName}
          onChange={() => undefined}
          isDisabled
        />
        {text('name')}
        {text('addressLine1')}
        {text('addressLine2')}
        {text('city')}
        {text('state')}
        {text('postCode')}
        <SelectField
          label={t('billing.fields.country')}
          options={countryOptions()}
          {...form.field('country')}
        />
        {frequency && (
          <SelectField
            label={t('billing.fields.nextFrequency')}
            options={frequencyOptions()}
            {...form.field('paymentFrequency')}
          />
        )}
      </Columns>
    </PageForm>
  );
}

export function AddressForm(props: AddressFormProps): ReactNode {
  return (
    <Loaded query={useOperation(billing.address, {}, { isKept: false })}>
      {({ companyName, address }) => (
        <Fields
          {...props}
          companyName={companyName}
          address={address ?? { ...blank, name: companyName }}
        />
      )}
    </Loaded>
  );
}
