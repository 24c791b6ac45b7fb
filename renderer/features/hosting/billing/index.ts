import { CreditCard, Tags } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type PageRoute } from '#renderer/core';

export { PlanBanners } from './PlanBanners.tsx';

const loadSubscription = async () => (await import('./SubscriptionPage.tsx')).SubscriptionPage;

export const billingPages: PageRoute[] = [
  menuPage('subscription', CreditCard, loadSubscription),
  {
    path: `${paths.invoice}/:reqType?`,
    title: () => t('billing.invoice.number'),
    permission: 'billing.view',
    parent: paths.subscription,
    load: loadSubscription,
  },
  {
    path: `${paths.upgrade}/:addressEdit?`,
    title: () => t('ownPlan.title'),
    parent: paths.subscription,
    load: async () => (await import('./checkout/UpgradePage.tsx')).UpgradePage,
  },
  {
    path: paths.addOns,
    title: () => t('billing.addOns.title'),
    permission: 'billing.manage',
    parent: paths.subscription,
    load: async () => (await import('./checkout/AddOnsPage.tsx')).AddOnsPage,
  },
  menuPage('seller', Tags, async () => (await import('./seller/SellerPage.tsx')).SellerPage),
  {
    path: paths.customerSubscription(':company'),
    title: () => t('billing.seller.customer'),
    permission: 'installation.manage',
    parent: paths.seller,
    load: async () => (await import('./seller/CustomerPage.tsx')).CustomerPage,
  },
];
