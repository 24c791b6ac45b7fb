// What has happened to a person's factors that makes their password alone less to be trusted.
import { factorName, isOfKind, type Traits } from '../../contract/factors/index.ts';
import type { Reaction, Reactions, ReadContext, Subject, WriteContext } from '../core/index.ts';
import type { UserRow } from '../users/index.ts';

interface FactorHistory {
  /** 1 once an app, a phone, a token or a passkey of theirs has been removed. */
  hasLostFactor: number;
  /** When a mailed link last set their password or PIN. Null again once someone has vouched for them. */
  resetByMailAt: number | null;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    factorHistory: FactorHistory & { userId: string };
  }
}

const blank: FactorHistory = { hasLostFactor: 0, resetByMailAt: null };

export async function factorHistoryOf({ db }: ReadContext, user: UserRow): Promise<FactorHistory> {
  const own = db.selectFrom('factorHistory').selectAll().where('userId', '=', user.id);
  return (await own.executeTakeFirst()) ?? blank;
}

async function note(
  { db }: WriteContext,
  subject: Subject | undefined,
  change: Partial<FactorHistory>,
): Promise<void> {
  await db
    .insertInto('factorHistory')
    .values({ userId: subject?.id ?? '', ...blank, ...change })
    .onConflict((conflict) => conflict.column('userId').doUpdateSet(change))
    .execute();
}

/** An audit record names its factors in one text, with commas between them. */
const namesKind = (listed: unknown, ...kinds: Traits['kind'][]): boolean =>
  String(listed)
    .split(',')
    .flatMap((name) => factorName.safeParse(name).data ?? [])
    .some((name) => isOfKind(name, ...kinds));

const noteVouchedFor: Reaction = async ({ db }, { subject }) => {
  await db
    .updateTable('factorHistory')
    .set({ resetByMailAt: null })
    .where('userId', '=', subject?.id ?? '')
    .execute();
};

const noteNewSecret: Reaction = async (context, record) => {
  const { actor = context.actor, subject, detail } = record;
  if (detail?.link === 'invitation') await note(context, subject, blank);
  else if (detail?.link) await note(context, subject, { resetByMailAt: context.now });
  // Changing it themselves proves nothing: they may have had the old one from the mailbox.
  else if (detail?.factor === 'password' && actor.id !== subject?.id)
    await noteVouchedFor(context, record);
};

export const factorHistoryReactions: Reactions = {
  passwordChanged: [noteNewSecret],
  factorSet: [noteNewSecret],
  passwordReset: [noteVouchedFor],
  ownerRescued: [(context, { subject }) => note(context, subject, blank)],
  factorRemoved: [
    async (context, { subject, detail }) => {
      if (namesKind(detail?.factor, 'held')) await note(context, subject, { hasLostFactor: 1 });
    },
  ],
  signIn: [
    async (context, record) => {
      if (namesKind(record.detail?.factors, 'held', 'biometric', 'fallback', 'badge'))
        await noteVouchedFor(context, record);
    },
  ],
};
