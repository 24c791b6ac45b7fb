// What waits for an owner's review, when a restore has no database to carry anything over from.
import { sql } from 'kysely';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { expect, inject, onTestFinished, test } from 'vitest';
import { backups } from '#contract/hosting/backups';
import { billing } from '#contract/hosting/billing';
import { server } from '#contract/platform/server';
import { dashboard } from '#contract/support/dashboard';
import { storeGateway } from '#internal/service/hosting/billing/seller.ts';
import { anyCompany } from '#service/platform/core';
import { byPassword, newHospital } from '#tests/epcs/rig.ts';
import { newCustomer, pro, write } from '#tests/hosting/billing/rig.ts';
import { startGateway } from '#tests/rigs/gateway.ts';
import { day, expectRefusal, minute } from '#tests/rigs/service.ts';
import { restorableInstallation } from './rig.ts';

const attention = async ({ call }) =>
  (await call(dashboard.attention)).rows.map(({ kind }) => kind);

test.for([
  ['is lost', (rig, file) => rig.recover(file)],
  ...(inject('postgres')
    ? []
    : [
        [
          'is damaged',
          async (rig, file) => {
            await rig.close();
            writeFileSync(rig.database.file, randomBytes(8192));
            return rig.restore(file);
          },
        ],
      ]),
  [
    'has a log that does not follow from the backup’s',
    async (rig, file) => {
      await sql`update audit_heads set sequence = 0`.execute(rig.runtime.installation);
      return rig.restore(file);
    },
  ],
])(
  'when the database %s, signing waits until an owner has reviewed the restore',
  async ([, restore]) => {
    const { rig, company } = await restorableInstallation();
    const site = await newHospital(rig, company);
    const doctor = await site.addActive();
    const file = await rig.backUp(company);

    expect(await restore(rig, file)).toMatchObject({ needsReview: true });
    await expectRefusal(site.check(doctor, [byPassword]), 'restoreUnreviewed');
    expect((await site.read(doctor)).blockers).toEqual(['restoreUnreviewed']);
    // Restoring once more, over what is now a readable database, is no way round it.
    expect((await rig.restore(file)).needsReview).toBe(true);
    expect(await attention(company)).toContain('restoreUnreviewed');

    await expectRefusal(company.call(backups.confirmReview), 'personNeeded');
    rig.clock.now += minute;
    await expectRefusal(site.enroller.call(backups.confirmReview), 'forbidden');
    await (
      await company.session()
    )(backups.confirmReview);
    expect((await site.check(doctor)).state).toBe('verified');
    expect(await attention(company)).not.toContain('restoreUnreviewed');
    expect(await company.log({ event: 'restoreReviewed', outcome: 'success' })).toHaveLength(1);
  },
);

test.for(['restore', 'recover'])(
  'a renewal is charged once, though a %s goes back before it',
  async (way) => {
    const { rig, company } = await restorableInstallation();
    const gateway = await startGateway();
    onTestFinished(gateway.close);
    await write(rig, company, (context) => storeGateway(context, gateway.settings));
    const customer = await newCustomer(rig, gateway, { plan: pro });
    const file = await rig.backUp(company);
    // The restored books then make it another amount.
    await customer.addPerson();
    const paidUntil = async () => {
      rig.clock.now += 1000;
      rig.runtime.commits.emit(anyCompany, new Set());
      return (await customer.call(billing.subscription)).expiryDate;
    };
    rig.clock.now += 31 * day;
    await expect.poll(paidUntil, { timeout: 20_000 }).toBe('2031-05-04');

    await rig[way](file);
    if (way === 'recover') {
      for (let looks = 0; looks < 20; looks += 1) expect(await paidUntil()).toBe('2031-04-04');
      await (
        await company.session()
      )(backups.confirmReview);
      // The backup is a month old, so the clock is in doubt too.
      await company.call(server.confirmClock, { now: new Date(rig.clock.now).toISOString() });
    }
    await expect.poll(paidUntil, { timeout: 20_000 }).toBe('2031-05-04');
    expect(customer.charges()).toEqual(['3.00', '6.00']);
  },
);
