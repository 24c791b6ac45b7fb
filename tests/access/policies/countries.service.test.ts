import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { checkedDatabase, unload } from '#internal/service/access/policies/countries.ts';
import { dropOldJobs } from '#service/platform/jobs';
import { addApplication, withPassword } from '#tests/access/applications/rig.ts';
import { fc } from '#tests/rigs/seeded.ts';
import { day, expectRefusal, password, useService } from '#tests/rigs/service.ts';
import { countryDatabase } from './country-database.ts';
import { companyWithNurse } from './rig.ts';

const rig = useService();
const setUp = async () => companyWithNurse(await rig.newCompany());
const world = countryDatabase({
  '198.51.100.0/24': 'US',
  '203.0.113.0/24': { country_code: 'fr' },
  '2001:db8::/32': { registered_country: { iso_code: 'DE' } },
});

test('a network holds an address by its country, its type or a range, from a file that outlasts uploads and restarts', async () => {
  const company = await setUp();
  const { call, caller, nurse, network, rule, trial, setCountryFile } = company;
  // Long enough to travel and be stored in two parts.
  const padded = Buffer.concat([world, Buffer.alloc(600_000)]);
  expect(await setCountryFile(padded)).toMatchObject({
    edition: 'Test-Country',
    builtAt: '2031-02-01T12:00:00.000Z',
  });
  const home = await network('Home', {
    countries: ['us'],
    addressTypes: ['private', 'loopback'],
    ranges: ['203.0.113.7'],
  });
  await rule('Abroad', { networkIds: [home], isOutside: true });

  rig.clock.now += 2 * day;
  await rig.runtime.transact(caller, undefined, dropOldJobs);
  unload(caller.companyId);
  for (const [address, country, outcome] of [
    ['198.51.100.4', 'US', 'allowed'],
    ['::ffff:198.51.100.4', 'US', 'allowed'],
    ['203.0.113.7', 'FR', 'allowed'],
    ['203.0.113.8', 'FR', 'denied'],
    ['2001:db8::1', 'DE', 'denied'],
    ['192.0.2.1', null, 'denied'],
    ['fd00::1', null, 'allowed'],
  ])
    expect([address, await trial({ address })]).toMatchObject([address, { country, outcome }]);

  const { verify } = await addApplication(rig, company);
  const enter = () => verify({ ...withPassword(nurse, password), address: '198.51.100.4' });
  expect((await enter()).state).toBe('verified');
  await setCountryFile(
    countryDatabase({ '198.51.100.0/24': 'CA', '32.0.0.0/8': 'US' }, { ipVersion: 4 }),
  );
  await expectRefusal(enter(), 'policyDenied');
  expect((await trial({ address: '2001:db8::1' })).country).toBeNull();
  expect((await (await setUp()).trial({ address: '198.51.100.4' })).country).toBeNull();

  await expectRefusal(call(policies.removeCountryFile), 'stillInUse');
  await network('Home', { networkId: home, addressTypes: ['loopback'] });
  await call(policies.removeCountryFile);
  expect((await call(policies.networks)).countryFile).toBeNull();
});

test('a file that is no country database is refused, and the old one stays', async () => {
  const { trial, setCountryFile } = await setUp();
  await setCountryFile(world);
  for (const bytes of [
    Buffer.alloc(0),
    Buffer.from('start,end,country'),
    world.subarray(0, -60),
    world.subarray(60),
  ])
    await expectRefusal(setCountryFile(bytes), 'countryFileUnreadable');
  await expectRefusal(
    setCountryFile(countryDatabase({ '198.51.100.0/24': { autonomous_system_number: 64496 } })),
    'countryFileEmpty',
  );
  expect((await trial({ address: '198.51.100.4' })).country).toBe('US');
});

test('a damaged file is taken or refused, and is never a fault', () => {
  fc.assert(
    fc.property(fc.nat(world.length - 1), fc.nat(255), (position, byte) => {
      try {
        return (
          checkedDatabase(Buffer.from(world).fill(byte, position, position + 1), 'a.mmdb').metadata
            .nodeCount > 0
        );
      } catch (error) {
        return error.failure.error.startsWith('countryFile');
      }
    }),
  );
});
