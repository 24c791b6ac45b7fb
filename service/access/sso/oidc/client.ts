import type { ApplicationRow } from '#service/access/applications';
import type { ReadContext } from '#service/platform/core';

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

/** An application's key is its client id. One that is deactivated is not known. */
export async function findClient(
  { db }: ReadContext,
  clientId: unknown,
): Promise<ApplicationRow | undefined> {
  if (typeof clientId !== 'string' || !/^\w+$/.test(clientId)) return undefined;
  return db
    .selectFrom('applications')
    .selectAll()
    .where((row) => row.and({ applicationKey: clientId, kind: 'oidc', status: 'active' }))
    .executeTakeFirst();
}
