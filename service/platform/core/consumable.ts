// A record that takes a browser away and back. The browser opens it by a ticket, and is given a
// one-time code once it has done its part. Only the hashes of both are stored.
import type { Kysely } from 'kysely';
import { anonymous, type Caller, type ReadContext, type ScheduledTask } from './context.ts';
import type { CompanyTables } from './database/tables.ts';
import type { OpenCall } from './handler.ts';
import { lookup, lookupInAnyCompany } from './lookups.ts';
import { dropOlder, inSteps } from './jobs/task-steps.ts';
import { hashToken, newToken } from './tokens.ts';

interface Lifecycle {
  codeHash: string | null;
  expiresAt: number;
}

type ConsumableTable = {
  [Name in keyof CompanyTables]: CompanyTables[Name] extends Lifecycle ? Name : never;
}[keyof CompanyTables];

type ExpiringTable = {
  [Name in keyof CompanyTables]: CompanyTables[Name] extends { expiresAt: number } ? Name : never;
}[keyof CompanyTables];

/** A task of its own, since sign-ins that each did this would wait for one another. */
export const dropExpired = (table: ExpiringTable): ScheduledTask =>
  inSteps((run) => dropOlder(run, table, 'expiresAt'));

/** `ticketColumn` holds the ticket's hash. */
export function consumable<Table extends ConsumableTable, Key extends keyof CompanyTables[Table]>(
  table: Table,
  ticketColumn: Key & string,
) {
  type Row = CompanyTables[Table];
  // Kysely cannot type a query on a table that is not known yet, so these stand for any of them.
  type Shared = Kysely<{ records: Lifecycle & { ticket: string } }>;
  const [records, ticket] = [table as 'records', ticketColumn as 'ticket'];
  const keyOf = (row: Row): string => row[ticketColumn] as string;
  const unexpired = (db: unknown, ago: (ms: number) => number) =>
    (db as Shared).selectFrom(records).selectAll().where('expiresAt', '>', ago(0));
  const waiting = (db: unknown, hash: string, ago: (ms: number) => number) =>
    unexpired(db, ago)
      .where(ticket, '=', hash)
      .where('codeHash', 'is', null)
      .$castTo<Row & { companyId: string }>();
  const [byTicket, byTicketAnywhere] = [
    lookup(waiting, ([row]) => row as Row | undefined),
    lookupInAnyCompany(waiting),
  ];
  const byCode = lookup(
    (db, hash, ago) => unexpired(db, ago).where('codeHash', '=', hash),
    ([row]) => row as Row | undefined,
  );
  const shared = ({ db }: ReadContext): Shared => db as unknown as Shared;

  const withCode = (context: ReadContext, code: string) => byCode(context, hashToken(code));

  return {
    /** Returns the ticket. */
    async begin(
      context: ReadContext,
      lifetime: number,
      columns: (ticketHash: string) => Omit<Row, Key | keyof Lifecycle>,
    ): Promise<string> {
      const given = newToken('');
      const hash = hashToken(given);
      const row = { ...columns(hash), [ticket]: hash, expiresAt: context.now + lifetime };
      await shared(context).insertInto(records).values(row).execute();
      return given;
    },

    /** One that has no code yet. */
    find: (context: ReadContext, given: string) => byTicket(context, hashToken(given)),

    /** For a write that will call `find` or `withCode`. */
    questions: {
      find: (given: string) => byTicket.of(hashToken(given)),
      withCode: (code: string) => byCode.of(hashToken(code)),
    },

    /** The same for a caller with no credential, whose company the record tells. */
    async open({ runtime, request }: Pick<OpenCall, 'runtime' | 'request'>, given: string) {
      const [row] = await byTicketAnywhere(runtime, hashToken(given), request?.lookups);
      return (
        row && { row, caller: { companyId: row.companyId, actor: anonymous, request } as Caller }
      );
    },

    /** Stores the outcome and gives the code, or undefined if another answer came first. */
    async issueCode(context: ReadContext, row: Row, outcome: Partial<Row>) {
      const code = newToken('');
      const { numUpdatedRows } = await shared(context)
        .updateTable(records)
        .set({ ...outcome, codeHash: hashToken(code) })
        .where(ticket, '=', keyOf(row))
        .where('codeHash', 'is', null)
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0 ? code : undefined;
    },

    withCode,

    /** An answer is the code, a dot, and the verifier of whoever began the record, as in PKCE. */
    async answeredBy(context: ReadContext, answer: string): Promise<Row | undefined> {
      const [code = '', verifier = ''] = answer.split('.');
      const row = await withCode(context, code);
      return row && 'codeChallenge' in row && row.codeChallenge === hashToken(verifier)
        ? row
        : undefined;
    },

    /** False if another caller has used it up first. */
    async consume(context: ReadContext, row: Row): Promise<boolean> {
      const deletion = shared(context).deleteFrom(records).where(ticket, '=', keyOf(row));
      return (await deletion.executeTakeFirstOrThrow()).numDeletedRows > 0;
    },
  };
}
