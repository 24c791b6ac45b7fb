import type { ApplicationRow } from '#service/access/applications';
import { firstRow, lookup, type ReadContext } from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Codes, tokens, grants and requests under way. They go with their session. */
    oidcRecords: {
      idHash: string;
      sessionId: string | null;
      payload: string;
      consumedAt: number | null;
      expiresAt: number;
    };
  }
}

const clientWithKey = lookup(
  (db, applicationKey) =>
    db
      .selectFrom('applications')
      .selectAll()
      .where((row) => row.and({ applicationKey, kind: 'oidc', status: 'active' })),
  firstRow,
);

/** An application's key is its client id. One that is deactivated is not known. */
export async function findClient(
  context: ReadContext,
  clientId: unknown,
): Promise<ApplicationRow | undefined> {
  const isKey = typeof clientId === 'string' && /^\w+$/.test(clientId);
  return isKey ? clientWithKey(context, clientId) : undefined;
}
