import { sessionReport } from '#contract/access/session-report';

export const whoMayCall = {
  '1 2 4 5 6 10': 'sessionReport.list',
  '1 2 4 5 10': 'sessionReport.end sessionReport.endMatching',
};

export async function furnish({ call }) {
  const [{ sessionId }] = (await call(sessionReport.list)).rows;
  const endsNone = { gives: { ended: 0, leftAbove: 0 } };
  return {
    ids: { sessionId },
    inputs: { 'sessionReport.endMatching': { kind: 'browser' } },
    tries: { 'sessionReport.endMatching': { uniqueUserId: endsNone, applicationId: endsNone } },
  };
}
