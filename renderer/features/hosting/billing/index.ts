import { CreditCard, Tags } from 'lucide-react';
import { paths } from '#contract/platform/core';
import { menuPage, t, type ConsoleFeature } from '#renderer/core';

export { PlanBanners } from './PlanBanners.tsx';

const loadSubscription = () => import('./SubscriptionPage.tsx');

export const billingFeature: ConsoleFeature = {
  pages: [
    menuPage('subscription', CreditCard, loadSubscription),
    {
      path: `${paths.invoice}/:reqType?`,
      help: 'administration/billing.md#invoices',
      title: () => t('billing.invoice.number'),
      permission: 'billing.view',
      parent: paths.subscription,
      load: loadSubscription,
    },
    {
      path: `${paths.upgrade}/:addressEdit?`,
      help: 'administration/billing.md#upgrade-a-plan',
      title: () => t('ownPlan.title'),
      parent: paths.subscription,
      load: () => import('./checkout/UpgradePage.tsx'),
    },
    {
      path: paths.addOns,
      help: 'administration/billing.md#buy-an-add-on',
      title: () => t('billing.addOns.title'),
      permission: 'billing.manage',
      parent: paths.subscription,
      load: () => import('./checkout/AddOnsPage.tsx'),
    },
    menuPage('seller', Tags, () => import('./seller/SellerPage.tsx')),
    {
      path: paths.customerSubscription(':company'),
      help: 'administration/billing.md#change-a-customers-plan-as-the-operator',
      title: () => t('billing.seller.customer'),
      permission: 'installation.manage',
      parent: paths.seller,
      load: () => import('./seller/CustomerPage.tsx'),
    },
  ],
};
