import { billing, sandboxPath, seller, testCards } from '#contract/hosting/billing';
import { tokenise } from '../cards.ts';
import type { Call } from './call.ts';
import { demoCompany } from './hospital.ts';
import { sandboxKeys } from './sandbox-gateway.ts';

export async function openShop(asOperator: Call, port: number): Promise<void> {
  await asOperator(seller.saveDetails, {
    name: demoCompany.companyName,
    address: '1 Sample Shore Drive\nChicago, IL 60611',
    salesContact: 'sales@lakeside.example',
  });
  const url = `http://127.0.0.1:${port}${sandboxPath}`;
  await asOperator(seller.saveGateway, { gateway: { url, ...sandboxKeys, timeoutSeconds: 5 } });
}

/** It stays on trial, so that there is an upgrade to try. */
export async function buyMoreUsers(call: Call): Promise<void> {
  await call(billing.saveAddress, {
    ...{ name: 'Accounts payable', addressLine1: '200 Sample Street' },
    ...{ city: 'Evanston', state: 'IL', postCode: '60201', country: 'US' },
  });
  const [{ number: cardNumber }] = testCards;
  const card = {
    cardNumber,
    expiryMonth: 12,
    expiryYear: new Date().getFullYear() + 4,
    cvv: '123',
  };
  await call(billing.addCard, { paymentToken: await tokenise({ call }, card) });
  await call(billing.buyAddOns, { addOns: { users: 50 } });
}
