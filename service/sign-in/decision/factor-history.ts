// What has happened to a person's factors that makes their password alone less to be trusted.
import { factorName, heldFactors, isOfKind, type Traits } from '#contract/sign-in/factors';
import { subjectOf, type UserRow } from '#service/people/users';
import {
  days,
  hours,
  personLookup,
  type Reaction,
  type Reactions,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { holdsAnyOf, type Factors } from '#service/sign-in/factors';

interface FactorHistory {
  /** 1 once an app, a phone, a token or a passkey of theirs has been removed. */
  hasLostFactor: number;
  /** When a mailed link last set their password or PIN. Null again once someone has vouched for them. */
  resetByMailAt: number | null;
  /** A factor went without anyone's meaning them to do without one, so a second is still asked for. */
  owesFactorUntil: number | null;
  /** They have given a temporary code and not yet enrolled, so a reload does not cost them another. */
  mayEnrolUntil: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    factorHistory: FactorHistory & { userId: string };
  }
}

const settled = { owesFactorUntil: null, mayEnrolUntil: null };
const blank: FactorHistory = { hasLostFactor: 0, resetByMailAt: null, ...settled };

/** It ends, so that someone who wants no new phone is not kept from their password for good. */
const owedFor = days(30);

const historyOf = personLookup(
  (db, userId) => db.selectFrom('factorHistory').selectAll().where('userId', '=', userId),
  ([history]): FactorHistory => history ?? blank,
);

export const factorHistoryOf = (context: ReadContext, user: UserRow): Promise<FactorHistory> =>
  historyOf(context, user.id);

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

export async function holdsOrOwesFactor(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<boolean> {
  if (await holdsAnyOf(context, factors, user, heldFactors)) return true;
  return ((await factorHistoryOf(context, user)).owesFactorUntil ?? 0) > context.now;
}

/** Otherwise revoking a lost phone would let in whoever has it, by the password that it has saved. */
export async function noteFactorOwed(context: WriteContext, user: UserRow): Promise<void> {
  await note(context, subjectOf(user), {
    owesFactorUntil: context.now + owedFor,
    mayEnrolUntil: null,
  });
}

export async function noteMayEnrol(context: WriteContext, user: UserRow): Promise<void> {
  await note(context, subjectOf(user), { mayEnrolUntil: context.now + hours(1) });
}

/** An audit record names its factors in one text, with commas between them. */
const namesKind = (listed: unknown, ...kinds: Traits['kind'][]): boolean =>
  String(listed)
    .split(',')
    .flatMap((name) => factorName.safeParse(name).data ?? [])
    .some((name) => isOfKind(name, ...kinds));

const noteVouchedFor: Reaction = async (context, { subject }) => {
  if ((await historyOf(context, subject?.id)).resetByMailAt === null) return;
  await context.db
    .updateTable('factorHistory')
    .set({ resetByMailAt: null })
    .where('userId', '=', subject?.id ?? '')
    .execute();
};

const noteNewSecret: Reaction = async (context, record) => {
  const { actor = context.actor, subject, detail } = record;
  if (namesKind(detail?.factor, 'held')) await note(context, subject, settled);
  else if (detail?.link === 'invitation') await note(context, subject, blank);
  else if (detail?.link)
    await note(context, subject, { resetByMailAt: context.now, mayEnrolUntil: null });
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
