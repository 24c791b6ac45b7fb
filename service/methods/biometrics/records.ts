// Consents and receipts, which are kept after the templates and the account are gone.
import { randomUUID } from 'node:crypto';
import { biometrics, type Consent, type Receipt } from '#contract/methods/biometrics';
import { fullName, type UserRow } from '#service/people/users';
import {
  countOf,
  handle,
  holdsWords,
  isoTime,
  rowsOnPage,
  searchText,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';

interface LastingRow {
  id: string;
  userId: string;
  fullName: string;
  userName: string;
  searchText: string;
}

export type ConsentRow = LastingRow &
  Pick<
    Consent,
    'language' | 'version' | 'text' | 'signature' | 'operator' | 'station' | 'endedBecause'
  > & { signedAt: number; endedAt: number | null };

type ReceiptRow = LastingRow &
  Pick<Receipt, 'part' | 'engine' | 'destroyedBy' | 'reason'> & {
    enrolledAt: number;
    destroyedAt: number;
  };

declare module '#service/platform/core' {
  interface CompanyTables {
    consents: ConsentRow;
    receipts: ReceiptRow;
  }
}

export function recordAbout(user: UserRow): LastingRow {
  const names = { fullName: fullName(user), userName: user.userName };
  return {
    id: randomUUID(),
    userId: user.id,
    ...names,
    searchText: searchText(Object.values(names)),
  };
}

export const presentConsent = (row: ConsentRow): Consent => ({
  ...row,
  consentId: row.id,
  uniqueUserId: row.userId,
  signedAt: isoTime(row.signedAt),
  endedAt: isoTime(row.endedAt),
});

export const presentReceipt = (row: ReceiptRow): Receipt => ({
  ...row,
  receiptId: row.id,
  uniqueUserId: row.userId,
  enrolledAt: isoTime(row.enrolledAt),
  destroyedAt: isoTime(row.destroyedAt),
});

const consentsOf = ({ db }: ReadContext, search: string) =>
  db.selectFrom('consents').where(holdsWords('consents', search));
const receiptsOf = ({ db }: ReadContext, search: string) =>
  db.selectFrom('receipts').where(holdsWords('receipts', search));

const newestConsents = (context: ReadContext, search: string) =>
  consentsOf(context, search).selectAll().orderBy('signedAt', 'desc').orderBy('id');
export const newestReceipts = (context: ReadContext, search = '') =>
  receiptsOf(context, search).selectAll().orderBy('destroyedAt', 'desc').orderBy('id');

export const recordHandlers: Handler[] = [
  handle(biometrics.consents, async ({ search, ...paging }, context) => {
    const rows = await rowsOnPage(newestConsents(context, search), paging);
    const total = await countOf(consentsOf(context, search));
    return { rows: rows.map(presentConsent), total };
  }),

  handle(biometrics.receipts, async ({ search, ...paging }, context) => {
    const rows = await rowsOnPage(newestReceipts(context, search), paging);
    const total = await countOf(receiptsOf(context, search));
    return { rows: rows.map(presentReceipt), total };
  }),
];

export const recordExports = [
  shortExportable(
    biometrics.consents,
    'biometric-consents',
    async (context, { search }) =>
      (await newestConsents(context, search).execute()).map(presentConsent),
    {
      Signed: (consent) => consent.signedAt,
      'User name': (consent) => consent.userName,
      Name: (consent) => consent.fullName,
      Signature: (consent) => consent.signature,
      Language: (consent) => consent.language,
      Version: (consent) => consent.version,
      Operator: (consent) => consent.operator,
      Station: (consent) => consent.station,
      Ended: (consent) => consent.endedAt,
      'Ended because': (consent) => consent.endedBecause,
      Text: (consent) => consent.text,
    },
  ),
  shortExportable(
    biometrics.receipts,
    'destruction-receipts',
    async (context, { search }) =>
      (await newestReceipts(context, search).execute()).map(presentReceipt),
    {
      Receipt: (receipt) => receipt.receiptId,
      Destroyed: (receipt) => receipt.destroyedAt,
      'User name': (receipt) => receipt.userName,
      Name: (receipt) => receipt.fullName,
      Template: (receipt) => receipt.part,
      Engine: (receipt) => receipt.engine,
      Enrolled: (receipt) => receipt.enrolledAt,
      Reason: (receipt) => receipt.reason,
      By: (receipt) => receipt.destroyedBy,
    },
  ),
];
