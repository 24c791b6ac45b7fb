import { expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { directories } from '#contract/sync/directories';
import { anyCompany } from '#service/platform/core';
import { lightClientFor } from '#tests/rigs/command.ts';
import { newCompany, startService, useService } from '#tests/rigs/service.ts';
import { group, person, reader, slapdSkipReason, staffOf, unit } from '#tests/rigs/slapd.ts';
import { connect, ended, nothingDone, useSlapd } from './rig.ts';

const size = 900;
const ward = unit('ward');
const staff = staffOf(ward.dn, size);
const slapd = useSlapd(useService(), () => [
  ward,
  person('a name with spaces', ward.dn),
  ...staff,
  group('nurses', ward.dn, staff),
]);

test.skipIf(slapdSkipReason())(
  'a sync that is cut off and resumed counts all of it, once',
  async () => {
    const first = await startService();
    const company = await newCompany(first);
    const key = await company.keyFor(1);
    const site = await connect(company, slapd.connectionTo(ward.dn), reader.password);
    await site.choose({ scopes: [await site.scope('nurses')] });

    const people = first.runtime.installation.selectFrom('users').select('id').limit(2);
    const { promise: cutOff, resolve } = Promise.withResolvers();
    const watch = async () => {
      if (
        (await people.execute()).length < 2 ||
        !first.runtime.commits.listenerCount(anyCompany, watch)
      )
        return;
      first.runtime.commits.off(anyCompany, watch);
      resolve(first.close());
    };
    first.runtime.commits.on(anyCompany, watch);
    const run = await site.call(directories.syncLdap, { directoryId: site.directoryId });
    await cutOff;

    const second = await startService({ database: first.database });
    const call = lightClientFor(second.url, key);
    expect((await call(users.list)).total).toBeLessThan(size);
    expect((await ended(call, run)).counts).toEqual({ ...nothingDone, added: size, problem: 1 });
    await second.close();
  },
);
