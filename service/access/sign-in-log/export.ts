import { signInLog, type SignIn } from '#contract/access/sign-in-log';
import { message, wordsOf } from '#contract/platform/core';
import { factorLabel } from '#service/access/policies';
import { withTimes } from '#service/platform/companies';
import { countOf } from '#service/platform/core';
import { cellsOf, exportable, type Columns, type Exportable } from '#service/platform/exports';
import { indexedSignIns, narrowed, pageOfSignIns } from './sign-ins.ts';

type Words = Record<string, string | undefined>;

const { audit } = wordsOf('console');
const reasons: Words = audit.reasons;
const reasonsByFactor: Record<string, Words | undefined> = audit.reasonsByFactor;

const columns: Columns<SignIn> = {
  Record: (signIn) => signIn.sequence,
  Time: (signIn) => signIn.at,
  Person: (signIn) => signIn.person,
  'Person id': (signIn) => signIn.uniqueUserId,
  'Acting for': (signIn) => signIn.actingFor,
  Application: (signIn) => signIn.application ?? message('rules', 'lanyard'),
  Factors: (signIn) => signIn.factors.map(factorLabel).join(' + '),
  Result: (signIn) => audit.outcomes[signIn.outcome],
  Reason: ({ reason, factors }) =>
    reason && (reasonsByFactor[reason]?.[factors.join()] ?? reasons[reason] ?? reason),
  'Decided by': (signIn) => signIn.decidedBy,
  Address: (signIn) => signIn.address,
  "Application's address": (signIn) => signIn.callerAddress,
  Station: (signIn) => signIn.station,
  Browser: ({ browser }) => browser && message('browsers', browser),
  System: ({ system }) => system && message('systems', system),
  'User agent': (signIn) => signIn.userAgent,
  Sample: (signIn) => (signIn.isSample ? 'yes' : null),
};

export const signInLogExports: Exportable[] = [
  exportable(signInLog.list, 'authentication-log', async (context, filter) => ({
    columns: Object.keys(columns),
    total: await countOf(
      narrowed(indexedSignIns(context, await withTimes(context, filter)), filter),
    ),
    rows: (async function* () {
      for (let before: number | null = 0; before !== null;) {
        const page = await pageOfSignIns(context, { ...filter, before, pageSize: 1000 });
        yield cellsOf(columns, page.rows);
        before = page.next;
      }
    })(),
  })),
];
