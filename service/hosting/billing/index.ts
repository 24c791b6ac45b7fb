import { paths } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { sealedColumn } from '#service/platform/core';
import { cardHandlers } from './cards.ts';
import { billingWorker, countStuckCharges } from './worker.ts';
import { customerHandlers } from './customers.ts';
import { billingExports, historyHandlers } from './history.ts';
import { orderHandlers } from './orders.ts';
import { renewalJob } from './renewal.ts';
import { sellerSettingHandlers } from './seller-settings.ts';
import { sealedGatewayKeys } from './seller.ts';
import { subscriptionHandlers } from './subscription.ts';

export { untilPlanExpires } from './sign-in.ts';

export const billingFeature: Feature = {
  tables: {
    invoices: 'either',
    invoiceEndings: 'either',
    charges: 'later',
    cards: 'later',
    billingAddresses: 'later',
    sellers: 'later',
  },
  sealedColumns: [
    sealedGatewayKeys,
    sealedColumn('cards', 'sealedToken', ['id']),
    sealedColumn('charges', 'sealedRequest', ['nonce']),
  ],
  start: () => ({
    handlers: [
      ...subscriptionHandlers,
      ...cardHandlers,
      ...orderHandlers,
      ...historyHandlers,
      ...sellerSettingHandlers,
      ...customerHandlers,
    ],
    exports: billingExports,
    serviceJobKinds: [renewalJob],
    workers: { billing: billingWorker() },
    attention: [
      {
        position: 130,
        kind: 'stuckCharges',
        permission: 'installation.manage',
        link: `${paths.seller}?status=0`,
        count: countStuckCharges,
      },
    ],
  }),
};
