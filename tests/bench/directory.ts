import { Client } from 'ldapts';
import { setTimeout as pause } from 'node:timers/promises';
import { directories, usualMappings } from '#contract/sync/directories';
import { reader, staffOf, startSlapd, suffix } from '#tests/rigs/slapd.ts';
import { serveSample, timeInTurn } from './timing.ts';

const size = 10_000;

export async function measureSync(scratch) {
  const slapd = await startSlapd(staffOf(suffix, size));
  const { call, stop } = await serveSample(scratch, { users: 1 });
  try {
    const connection = slapd.connectionTo(suffix);
    const { directoryId } = await call(directories.save, {
      name: 'Staff',
      connection,
      secret: reader.password,
    });
    async function sync() {
      let run = await call(directories.syncLdap, { directoryId });
      while (!run.endedAt)
        run = await pause(20).then(() => call(directories.run, { runId: run.runId }));
      if (run.read !== size || run.problem) throw new Error(`The sync failed: ${run.problem}`);
    }
    async function bareRead() {
      const client = new Client({ url: slapd.url });
      await client.bind(reader.name, reader.password);
      const attributes = ['entryUUID', ...Object.values(usualMappings.ldap)];
      await client.search(suffix, {
        filter: '(objectClass=person)',
        attributes,
        paged: { pageSize: 1000 },
      });
      await client.unbind();
    }
    const [ours, theirs] = await timeInTurn([sync, bareRead], { warmUps: 2, rounds: 9 });
    return {
      name: 'A sync of 10,000 people with no change',
      ours,
      theirs,
      against: 'the bare paged read',
      limit: 3,
    };
  } finally {
    await Promise.all([stop(), slapd.stop()]);
  }
}
