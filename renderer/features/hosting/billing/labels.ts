import { formatDollars, type SavedCard } from '#contract/hosting/billing';
import { unlimited, type PaymentFrequency } from '#contract/platform/plans';
import { formatNumber, t, textOr } from '#renderer/core';
import type { Option } from '#renderer/ui';

export const cardName = ({ cardTypeName, cardLastFour }: SavedCard): string =>
  `${textOr(`billing.brands.${cardTypeName}`, cardTypeName)} •••• ${cardLastFour}`;

export const cardExpiry = ({ cardExpiryDate: date }: SavedCard): string =>
  t('billing.cards.expires', { date: `${date.slice(0, 2)}/20${date.slice(2)}` });

export const limitText = (limit: number): string =>
  limit === unlimited ? t('billing.unlimited') : formatNumber(limit);

export const addOnPrice = (addOn: { cost: number; purchaseType: 'B' | 'U' }): string =>
  t(`billing.addOns.price.${addOn.purchaseType}`, { price: formatDollars(addOn.cost) });

export const frequencyOptions = (): Option<PaymentFrequency>[] =>
  ([1, 2] as const).map((value) => ({ value, label: t(`billing.frequencies.${value}`) }));
