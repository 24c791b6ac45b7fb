import { audit } from '#contract/people/audit';
import { users } from '#contract/people/users';
import { serveSample, timeInTurn } from './timing.ts';

/** Filters that match many records, few and none, at the start of the log and deep inside it. */
async function filtersFor({ call }, records) {
  const [{ uniqueUserId: subjectId }] = (
    await call(users.list, { sort: 'createdAt', descending: true })
  ).rows;
  const middle = await call(audit.get, { sequence: records / 2 });
  const [{ subjectId: actorId }] = (await call(audit.list, { event: 'apiKeyCreated' })).rows;
  return {
    'no filter': {},
    'a subject': { subjectId },
    'an actor with no records': { actorId },
    'a common type': { event: 'signIn' },
    'a rare type': { event: 'companyCreated' },
    refusals: { outcome: 'failure' },
    'refusals of a type that has none': { event: 'userAdded', outcome: 'failure' },
    "a subject's refused sign-ins": { subjectId, event: 'signIn', outcome: 'failure' },
    'the older half': { endDate: middle.at },
    'a time with no records': { startDate: '2001-01-01', endDate: '2001-01-31' },
    'a page halfway down': { event: 'signIn', outcome: 'success', before: middle.sequence },
  };
}

export async function measureAuditPages(scratch) {
  const logs = [];
  // Few enough people that one person's page is full in both logs.
  for (const records of [1_000_000, 100_000]) {
    const service = await serveSample(scratch, { users: 400, audit: records });
    logs.push({ ...service, filters: await filtersFor(service, records) });
  }
  const results = [];
  try {
    for (const label of Object.keys(logs[0].filters)) {
      const [ours, theirs] = await timeInTurn(
        logs.map(
          ({ call, filters }) =>
            () =>
              call(audit.list, filters[label]),
        ),
      );
      results.push({ label, ours, theirs });
    }
  } finally {
    await Promise.all(logs.map(({ stop }) => stop()));
  }
  const [{ label, ...worst }] = results.sort((a, b) => b.ours / b.theirs - a.ours / a.theirs);
  const name = `The worst of ${results.length} filtered audit pages at 1,000,000 records (${label})`;
  return { name, ...worst, against: 'the same at 100,000', limit: 2 };
}
