import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { companies } from '#contract/platform/companies';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';

test.for([
  [['--time-zone', 'america/los_angeles'], 'America/Los_Angeles'],
  [[], 'Europe/Lisbon'],
])('init with %j gives the zone %s, and a recovery phrase', async ([flags, timeZone]) => {
  const profile = mkdtempSync(path.join(tmpdir(), 'lanyard-zone-'));
  onTestFinished(() => rmSync(profile, { recursive: true, force: true }));
  const lanyard = lanyardIn(profile, {
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    TZ: 'Europe/Lisbon',
  });
  const init =
    'init --name Harbour --host harbour --admin owner --email o@harbour.example --password-stdin'.split(
      ' ',
    );

  const { stderr } = await lanyard.run([...init, '--time-zone', 'Pacific'], owner.password);
  expect(stderr).toContain('--time-zone');
  const { recoveryPhrase } = await lanyard.json([...init, ...flags], owner.password);
  expect(recoveryPhrase.split(' ')).toHaveLength(7);

  const served = await lanyard.serve();
  onTestFinished(() => served.stop());
  const settings = await clientFor(served.url, await lanyard.apiKey())(companies.settings);
  expect(settings).toMatchObject({ timeZone });
});
