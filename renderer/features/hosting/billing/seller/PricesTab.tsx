import { useState, type ReactNode } from 'react';
import { formatDollars, seller } from '#contract/hosting/billing';
import { message } from '#contract/platform/core';
import {
  addOnCode,
  isByUnits,
  planIds,
  planName,
  type AddOnCode,
  type PlanId,
  type PriceList,
} from '#contract/platform/plans';
import { t, useOperation } from '#renderer/core';
import { Button, Card, Loaded, RowsTable, Text, type TableColumn } from '#renderer/ui';
import { addOnPrice, limitText } from '../labels.ts';
import { AddOnDialog, PlanDialog } from './PriceDialogs.tsx';

function planColumns({ plans }: PriceList): TableColumn<{ id: PlanId }>[] {
  const price = (name: 'monthlyCost' | 'yearlyCost'): TableColumn<{ id: PlanId }> => ({
    ...{ header: t(`billing.fields.${name}`), noWrap: true },
    cell({ id }) {
      const cost = plans[id][name];
      if (id === planIds.trial) return t('billing.plans.free');
      return id === planIds.enterprise && cost === 0
        ? t('billing.plans.custom')
        : formatDollars(cost);
    },
  });
  const limit = (name: 'usersMax' | 'adminMax'): TableColumn<{ id: PlanId }> => ({
    ...{ header: t(`billing.fields.${name}`), noWrap: true },
    cell: ({ id }) => limitText(plans[id][name]),
  });
  return [
    {
      header: t('billing.fields.plan'),
      noWrap: true,
      cell: ({ id }) => <Text strong>{planName(id)}</Text>,
    },
    ...[price('monthlyCost'), price('yearlyCost'), limit('usersMax'), limit('adminMax')],
    {
      ...{ header: t('billing.plan.includes'), isWide: true },
      cell: ({ id }) => plans[id].features.map((name) => message('planFeatures', name)).join(', '),
    },
  ];
}

function addOnColumns({ addOns }: PriceList): TableColumn<{ code: AddOnCode }>[] {
  const termsOf = (code: AddOnCode) => addOns.find((addOn) => addOn.code === code);
  return [
    {
      ...{ header: t('billing.invoice.item') },
      cell: ({ code }) => <Text strong>{termsOf(code)?.name ?? message('addOns', code)}</Text>,
    },
    {
      ...{ header: t('billing.addOns.priceHeader') },
      cell({ code }) {
        const terms = termsOf(code);
        if (!terms) return <Text muted>{t('billing.seller.notOnSale')}</Text>;
        return addOnPrice({ ...terms, purchaseType: isByUnits(code) ? 'U' : 'B' });
      },
    },
    {
      ...{ header: t('billing.seller.sold') },
      cell({ code }) {
        const terms = termsOf(code);
        return (
          terms && t(isByUnits(code) ? 'billing.seller.byUnits' : 'billing.seller.once', terms)
        );
      },
    },
  ];
}

export function PricesTab(): ReactNode {
  const [open, setOpen] = useState<{ id: PlanId } | { code: AddOnCode } | null>(null);
  const close = (): void => setOpen(null);
  const editing: TableColumn<NonNullable<typeof open>> = {
    header: t('table.actions'),
    cell: (item) => (
      <Button isSmall onPress={() => setOpen(item)}>
        {t('common.edit')}
      </Button>
    ),
  };
  return (
    <Loaded query={useOperation(seller.priceList, {})}>
      {(list) => (
        <>
          <Card title={t('billing.seller.plans')} isFlush>
            <RowsTable
              label={t('billing.seller.plans')}
              columns={[...planColumns(list), editing]}
              items={Object.values(planIds).map((id) => ({ id }))}
              idOf={({ id }) => id}
              onOpen={setOpen}
            />
          </Card>
          <Card title={t('billing.addOns.title')} isFlush>
            <RowsTable
              label={t('billing.addOns.title')}
              columns={[...addOnColumns(list), editing]}
              items={addOnCode.options.map((code) => ({ code }))}
              idOf={({ code }) => code}
              onOpen={setOpen}
            />
          </Card>
          {open && 'id' in open && <PlanDialog list={list} planId={open.id} onClose={close} />}
          {open && 'code' in open && <AddOnDialog list={list} code={open.code} onClose={close} />}
        </>
      )}
    </Loaded>
  );
}
