import { expect, test } from 'vitest';
import { reachOf } from '#service/platform/companies';
import { useService } from '#tests/rigs/service.ts';

const rig = useService();

test.for([
  [false, false, 'limited'],
  [false, true, 'anywhere'],
  [true, false, 'anywhere'],
])(
  'a company that runs the installation: %s, where local targets are allowed: %s, reaches %s',
  async ([runsInstallation, allowsLocalTargets, reach]) => {
    const { caller } = await rig.newCompany({ runsInstallation });
    expect(await reachOf({ ...rig.runtime.read(caller), allowsLocalTargets })).toBe(reach);
  },
);
