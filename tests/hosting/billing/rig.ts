import { afterAll, beforeAll, beforeEach } from 'vitest';
import { billing } from '#contract/hosting/billing';
import { planIds, startingPriceList } from '#contract/platform/plans';
import { dueRenewals } from '#internal/service/hosting/billing/worker.ts';
import { storeGateway } from '#internal/service/hosting/billing/seller.ts';
import { anyCompany } from '#service/platform/core';
import { startTrial, storePriceList } from '#service/platform/plans';
import { cards, startGateway } from '#tests/rigs/gateway.ts';
import { until } from '#tests/rigs/programs.ts';
import { newCompany, useService } from '#tests/rigs/service.ts';

export const address = {
  name: 'Accounts payable',
  addressLine1: '200 First St',
  city: 'Ottawa',
  state: 'ON',
  postCode: 'K1A 0B1',
  country: 'CA',
};

export const { trial, pro, business, enterprise } = planIds;

export const write = (rig, { caller }, work) => rig.runtime.transact(caller, undefined, work);

/** A company on trial, with its owner and `people` more. It can save a card and buy a plan. */
export async function newCustomer(rig, gateway, { card, plan, people = 0 } = {}) {
  const company = await newCompany(rig);
  const { call } = company;
  await write(rig, company, startTrial);
  await call(billing.saveAddress, address);
  for (let added = 0; added < people; added += 1) await company.addPerson();

  const order = (subscriptionId, paymentFrequency = 1) =>
    call(billing.orderUpgrade, { subscriptionId, paymentFrequency });
  const pay = ({ invoiceId }, more) => call(billing.pay, { invoiceId, ...more });
  const customer = {
    ...company,
    order,
    pay,
    buy: async (...what) => pay(await order(...what)),
    addCard: async (number, expiry, more) =>
      call(billing.addCard, { paymentToken: await gateway.tokenise(number, expiry), ...more }),
    charges: () => gateway.chargesOf(company.companyHostName),
    subscription: () => call(billing.subscription),
    invoices: async () => (await call(billing.invoices)).rows,
    events: async () => (await company.log()).map(({ event, reason }) => reason ?? event).reverse(),
  };
  if (card ?? plan) await customer.addCard(card ?? cards.visa);
  if (plan) await customer.buy(plan);
  return customer;
}

/** An operator with the sandbox gateway. Each test starts on 4 March 2031, with the starting prices. */
export function useBilling() {
  const rig = useService();
  const desk = {
    rig,
    newCustomer: (options) => newCustomer(rig, desk.gateway, options),
    setGateway: (settings) =>
      write(rig, desk.operator, (context) => storeGateway(context, settings)),
    setTerms(planId, terms) {
      const { plans } = startingPriceList;
      const list = {
        ...startingPriceList,
        plans: { ...plans, [planId]: { ...plans[planId], ...terms } },
      };
      return write(rig, desk.operator, (context) => storePriceList(context, list));
    },
    /** Moves the clock, and waits for all that falls due. */
    async travelTo(time) {
      rig.clock.now = Date.parse(time.includes('T') ? time : `${time}T09:00:00Z`);
      const { installation, commits } = rig.runtime;
      const any = (query) => query.selectAll().executeTakeFirst();
      await until(async () => {
        commits.emit(anyCompany, new Set());
        const running = installation.selectFrom('jobs').where('state', '=', 'running');
        return (
          (await dueRenewals(installation, rig.clock.now)).length === 0 && !(await any(running))
        );
      }, 'the renewals');
    },
  };

  beforeAll(async () => {
    if (!rig.url) return;
    desk.gateway = await startGateway();
    desk.operator = await rig.newCompany({ runsInstallation: true });
  });
  beforeEach(async () => {
    for (const table of ['subscriptions', 'charges'])
      await rig.runtime.installation.updateTable(table).set({ dueAt: null }).execute();
    rig.clock.now = Date.parse('2031-03-04T09:00:00Z');
    desk.gateway.intercept = undefined;
    await desk.setGateway(desk.gateway.settings);
    await desk.setTerms(trial, {});
  });
  afterAll(() => desk.gateway?.close());
  return desk;
}
