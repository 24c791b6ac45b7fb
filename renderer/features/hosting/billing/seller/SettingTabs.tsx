import type { ReactNode } from 'react';
import {
  billing,
  seller,
  sellerPages,
  type GatewaySettings,
  type SellerDetails,
} from '#contract/hosting/billing';
import { t, useOperation, useWrite } from '#renderer/core';
import { SettingsForm, useSettingsForm } from '#renderer/features/platform/companies';
import { Card, Columns, Loaded, Stack, Switch, TextArea, TextField } from '#renderer/ui';
import { TestMode } from '../checkout/CardFields.tsx';

function GatewayForm({ gateway }: { gateway: GatewaySettings | null }): ReactNode {
  const write = useWrite();
  const blank = { url: '', publicKey: '', isTestMode: false };
  const form = useSettingsForm(
    { ...(gateway ?? blank), takesCards: gateway !== null, secretKey: '' },
    ({ takesCards, secretKey, ...settings }) =>
      write(seller.saveGateway, {
        gateway: takesCards ? { ...settings, secretKey: secretKey || undefined } : null,
      }),
    'installation.manage',
  );
  return (
    <SettingsForm form={form}>
      <TestMode />
      <Card>
        <Stack>
          <Switch
            label={t('billing.seller.takesCards')}
            hint={t('billing.seller.takesCardsHint')}
            {...form.field('takesCards')}
          />
          {form.values.takesCards && (
            <>
              <TextField
                label={t('billing.fields.url')}
                hint={t('billing.seller.urlHint')}
                {...form.field('url')}
              />
              <Columns>
                <TextField
                  label={t('billing.fields.publicKey')}
                  hint={t('billing.seller.publicKeyHint')}
                  {...form.field('publicKey')}
                />
                <TextField
                  label={t('billing.fields.secretKey')}
                  type="password"
                  hint={gateway ? t('billing.seller.secretKeyHint') : undefined}
                  {...form.field('secretKey')}
                />
              </Columns>
              <Switch
                label={t('billing.testModeShort')}
                hint={t('billing.seller.testModeHint')}
                {...form.field('isTestMode')}
              />
            </>
          )}
        </Stack>
      </Card>
    </SettingsForm>
  );
}

export function GatewayTab(): ReactNode {
  return (
    <Loaded query={useOperation(billing.checkout, {}, { isKept: false })}>
      {({ gateway }) => <GatewayForm key={JSON.stringify(gateway)} gateway={gateway} />}
    </Loaded>
  );
}

function DetailsForm({ details }: { details: SellerDetails }): ReactNode {
  const write = useWrite();
  const form = useSettingsForm(
    details,
    (values) => write(seller.saveDetails, values),
    'installation.manage',
  );
  return (
    <SettingsForm form={form}>
      <Card>
        <Columns>
          <TextField label={t('billing.fields.sellerName')} {...form.field('name')} />
          <TextField
            label={t('billing.fields.salesContact')}
            hint={t('billing.seller.salesHint')}
            {...form.field('salesContact')}
          />
          <TextArea label={t('billing.fields.address')} {...form.field('address')} />
          <TextArea
            label={t('billing.fields.paymentInstructions')}
            hint={t('billing.seller.instructionsHint')}
            {...form.field('paymentInstructions')}
          />
          {sellerPages.map((page) => (
            <TextField key={page} label={t(`billing.fields.${page}`)} {...form.field(page)} />
          ))}
        </Columns>
      </Card>
    </SettingsForm>
  );
}

export function DetailsTab(): ReactNode {
  return (
    <Loaded query={useOperation(billing.checkout, {}, { isKept: false })}>
      {(checkout) => <DetailsForm details={checkout.seller} />}
    </Loaded>
  );
}
