import { expect, test } from 'vitest';
import { addSampleData } from '#service';
import { useService } from '#tests/rigs/service.ts';
import { furnish } from './furnish.ts';
import { readCases, reads, untimed } from './reads.ts';

const rig = useService();

test('the scale benchmark can call every read, or says why it does not', async () => {
  const { caller, keyFor, companyHostName } = await rig.newCompany({ runsInstallation: true });
  await addSampleData(rig.runtime, caller, { users: 50, audit: 5, everything: true });
  const hospital = await furnish({ url: rig.url, key: await keyFor(1), companyHostName });

  const refused = [];
  for (const { name, operation, input } of readCases(hospital))
    await hospital
      .call(operation, input)
      .catch((error) => refused.push(`${name}: ${error.message}`));
  expect(refused).toEqual([]);
  expect([...untimed.keys()].filter((name) => !reads.some((read) => read.name === name))).toEqual(
    [],
  );
});
