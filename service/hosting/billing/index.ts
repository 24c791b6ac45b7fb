import type { Handler } from '#service/platform/core';
import { cardHandlers } from './cards.ts';
import { customerHandlers } from './customers.ts';
import { historyHandlers } from './history.ts';
import { orderHandlers } from './orders.ts';
import { sellerSettingHandlers } from './seller-settings.ts';
import { subscriptionHandlers } from './subscription.ts';

export { billingCourier, countStuckCharges } from './courier.ts';
export { billingExports } from './history.ts';
export { renewalJob } from './renewal.ts';
export { untilPlanExpires } from './sign-in.ts';

export const billingHandlers: Handler[] = [
  ...subscriptionHandlers,
  ...cardHandlers,
  ...orderHandlers,
  ...historyHandlers,
  ...sellerSettingHandlers,
  ...customerHandlers,
];
export { sealedGatewayKeys } from './seller.ts';
