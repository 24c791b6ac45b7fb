import { refusal } from '#contract/platform/core';
import type { IntuneConnection, IntuneSync } from '#contract/sync/devices';
import { sealedColumn, type ReadContext } from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** A company has one at most. `connection` and `lastSync` are JSON. */
    intuneConnections: { connection: string; sealedSecret: string; lastSync: string | null };
  }
}

export interface StoredIntune {
  connection: IntuneConnection;
  secret: string;
  lastSync: IntuneSync | null;
}

export const secretOwner = ({ companyId }: { companyId: string }): string => `intune/${companyId}`;

export async function readIntune(context: ReadContext): Promise<StoredIntune | undefined> {
  const row = await context.db.selectFrom('intuneConnections').selectAll().executeTakeFirst();
  return (
    row && {
      connection: JSON.parse(row.connection) as IntuneConnection,
      secret: context.keyring.open(row.sealedSecret, secretOwner(context)),
      lastSync: JSON.parse(row.lastSync ?? 'null') as IntuneSync | null,
    }
  );
}

export async function findIntune(context: ReadContext): Promise<StoredIntune> {
  const stored = await readIntune(context);
  if (!stored) throw refusal('intuneNotFound');
  return stored;
}

export const sealedIntuneSecrets = sealedColumn(
  'intuneConnections',
  'sealedSecret',
  ['companyId'],
  secretOwner,
);
