// Who sells the plans, and through which gateway. There is one seller for the installation.
import type { GatewaySettings, SellerDetails } from '#contract/hosting/billing';
import { isLoopback } from '#contract/platform/core';
import { sealedColumn, type ReadContext, type WriteContext } from '#service/platform/core';

interface SellerRow {
  id: 1;
  lastInvoiceNumber: number;
  /** Both are JSON. */
  details: string | null;
  gateway: string | null;
  sealedGatewayKey: string | null;
}

declare module '#service/platform/core' {
  interface InstallationTables {
    sellers: SellerRow;
  }
}

export type StoredGateway = GatewaySettings & { secretKey: string };

const keyOwner = 'payment gateway';

const readRow = ({ installation }: ReadContext): Promise<SellerRow> =>
  installation.selectFrom('sellers').selectAll().executeTakeFirstOrThrow();

export async function readSellerDetails(context: ReadContext): Promise<SellerDetails> {
  const { details } = await readRow(context);
  if (details) return JSON.parse(details) as SellerDetails;
  const operator = await context.installation
    .selectFrom('companies')
    .select('name')
    .where('runsInstallation', '=', 1)
    .executeTakeFirst();
  return {
    name: operator?.name ?? 'Lanyard',
    ...{ address: '', salesContact: '', paymentInstructions: '' },
    ...{ termsUrl: '', privacyUrl: '', homeUrl: '' },
  };
}

export async function storeSellerDetails(
  { installation }: WriteContext,
  details: SellerDetails,
): Promise<void> {
  await installation
    .updateTable('sellers')
    .set({ details: JSON.stringify(details) })
    .execute();
}

export async function readGateway(context: ReadContext): Promise<StoredGateway | null> {
  const { gateway, sealedGatewayKey } = await readRow(context);
  if (!gateway || !sealedGatewayKey) return null;
  const secretKey = context.keyring.open(sealedGatewayKey, keyOwner);
  return { ...(JSON.parse(gateway) as GatewaySettings), secretKey };
}

export async function storeGateway(
  { installation, keyring }: WriteContext,
  gateway: StoredGateway | null,
): Promise<void> {
  // No real gateway runs on the computer of each person who pays.
  const isTestMode = gateway && (gateway.isTestMode || isLoopback(new URL(gateway.url).hostname));
  await installation
    .updateTable('sellers')
    .set({
      gateway: gateway && JSON.stringify({ ...gateway, isTestMode, secretKey: undefined }),
      sealedGatewayKey: gateway && keyring.seal(gateway.secretKey, keyOwner),
    })
    .execute();
}

/** The row stays locked until the commit, and a rollback gives the number back, so none is skipped. */
export async function takeInvoiceNumber({ installation }: WriteContext): Promise<number> {
  const { lastInvoiceNumber } = await installation
    .updateTable('sellers')
    .set((row) => ({ lastInvoiceNumber: row('lastInvoiceNumber', '+', 1) }))
    .returning('lastInvoiceNumber')
    .executeTakeFirstOrThrow();
  return lastInvoiceNumber;
}

export const sealedGatewayKeys = sealedColumn(
  'sellers',
  'sealedGatewayKey',
  ['id'],
  () => keyOwner,
);
