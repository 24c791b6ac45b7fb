import type { ReactNode } from 'react';
import { seller } from '#contract/hosting/billing';
import { message, planFeatures } from '#contract/platform/core';
import {
  isByUnits,
  planIds,
  planName,
  unlimited,
  type AddOnCode,
  type PlanId,
  type PriceList,
} from '#contract/platform/plans';
import { t, useWrite } from '#renderer/core';
import {
  Columns,
  FormDialog,
  MultiSelectField,
  notify,
  Switch,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import { centsIn, dollarsText, limitInput, wholeNumberIn } from './amounts.ts';

interface PriceDialogProps {
  list: PriceList;
  onClose: () => void;
}

function useSave({
  list,
  onClose,
}: PriceDialogProps): (change: Partial<PriceList>) => Promise<void> {
  const write = useWrite();
  return async (change) => {
    await write(seller.savePriceList, { ...list, ...change });
    notify('good', t('billing.seller.saved'));
    onClose();
  };
}

export function PlanDialog({ planId, ...props }: PriceDialogProps & { planId: PlanId }): ReactNode {
  const save = useSave(props);
  const { plans } = props.list;
  const terms = plans[planId];
  const form = useForm({
    initial: {
      ...{ monthlyCost: dollarsText(terms.monthlyCost), yearlyCost: dollarsText(terms.yearlyCost) },
      ...{ usersMax: limitInput(terms.usersMax), adminMax: limitInput(terms.adminMax) },
      features: terms.features,
    },
    submit({ features, ...typed }) {
      const changed = {
        ...{ monthlyCost: centsIn(typed, 'monthlyCost'), yearlyCost: centsIn(typed, 'yearlyCost') },
        usersMax: wholeNumberIn(typed, 'usersMax') ?? unlimited,
        adminMax: wholeNumberIn(typed, 'adminMax') ?? unlimited,
        features,
      };
      return save({ plans: { ...plans, [planId]: changed } });
    },
  });
  const input = (name: 'monthlyCost' | 'yearlyCost' | 'usersMax' | 'adminMax', hint: string) => (
    <TextField label={t(`billing.fields.${name}`)} hint={hint} {...form.field(name)} />
  );
  return (
    <FormDialog
      title={t('billing.plan.title', { plan: planName(planId) })}
      form={form}
      onClose={props.onClose}
    >
      <Columns>
        {planId !== planIds.trial && input('monthlyCost', t('billing.seller.eachHint'))}
        {planId !== planIds.trial && input('yearlyCost', t('billing.seller.eachHint'))}
        {input('usersMax', t('billing.seller.limitHint'))}
        {input('adminMax', t('billing.seller.limitHint'))}
      </Columns>
      <MultiSelectField
        label={t('billing.plan.includes')}
        placeholder={t('billing.seller.noFeatures')}
        options={planFeatures.map((value) => ({ value, label: message('planFeatures', value) }))}
        {...form.field('features')}
      />
      <Text muted>{t('billing.seller.whenItApplies')}</Text>
    </FormDialog>
  );
}

export function AddOnDialog({ code, ...props }: PriceDialogProps & { code: AddOnCode }): ReactNode {
  const save = useSave(props);
  const { addOns } = props.list;
  const terms = addOns.find((addOn) => addOn.code === code);
  const form = useForm({
    initial: {
      ...{ isOnSale: true, name: terms?.name ?? message('addOns', code) },
      cost: dollarsText(terms?.cost ?? null),
      ...{
        incrementUnit: String(terms?.incrementUnit ?? 1),
        maxLimit: String(terms?.maxLimit ?? 1),
      },
    },
    submit({ isOnSale, ...typed }) {
      if (!isOnSale) return save({ addOns: addOns.filter((addOn) => addOn !== terms) });
      const changed = {
        ...{ code, name: typed.name, cost: centsIn(typed, 'cost') },
        incrementUnit: wholeNumberIn(typed, 'incrementUnit') ?? 0,
        maxLimit: wholeNumberIn(typed, 'maxLimit') ?? 0,
      };
      return save({
        addOns: terms ? addOns.with(addOns.indexOf(terms), changed) : [...addOns, changed],
      });
    },
  });
  const kind = isByUnits(code) ? 'U' : 'B';
  return (
    <FormDialog title={message('addOns', code)} form={form} onClose={props.onClose}>
      <Switch
        label={t('billing.seller.onSale')}
        hint={t('billing.seller.onSaleHint')}
        {...form.field('isOnSale')}
      />
      {form.values.isOnSale && (
        <Columns>
          <TextField label={t('billing.fields.addOnName')} {...form.field('name')} />
          <TextField
            label={t('billing.fields.cost')}
            hint={t(`billing.seller.costHint.${kind}`)}
            {...form.field('cost')}
          />
          {kind === 'U' && (
            <TextField label={t('billing.fields.incrementUnit')} {...form.field('incrementUnit')} />
          )}
          {kind === 'U' && (
            <TextField label={t('billing.fields.maxLimit')} {...form.field('maxLimit')} />
          )}
        </Columns>
      )}
    </FormDialog>
  );
}
