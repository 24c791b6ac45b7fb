import type { ColumnDefinitionBuilder } from 'kysely';
import { companyTable, makeAppendOnly, required, type Database } from '#service/platform/core';

const key = (column: ColumnDefinitionBuilder) => column.primaryKey();

export async function billing(database: Database): Promise<void> {
  const { installation } = database;
  const { schema } = installation;

  await schema
    .createTable('priceLists')
    .addColumn('id', 'integer', key)
    .addColumn('content', 'text', required)
    .execute();

  await schema
    .createTable('sellers')
    .addColumn('id', 'integer', key)
    .addColumn('lastInvoiceNumber', 'integer', required)
    .addColumn('details', 'text')
    .addColumn('gateway', 'text')
    .addColumn('sealedGatewayKey', 'text')
    .execute();
  await installation.insertInto('sellers').values({ id: 1, lastInvoiceNumber: 0 }).execute();

  await companyTable(database, 'subscriptions')
    .addColumn('planId', 'integer', required)
    .addColumn('frequency', 'integer', required)
    .addColumn('nextFrequency', 'integer', required)
    .addColumn('assignedAt', 'bigint', required)
    .addColumn('anchorAt', 'bigint', required)
    .addColumn('periodStart', 'bigint', required)
    .addColumn('periodEnd', 'bigint')
    .addColumn('paidCents', 'bigint', required)
    .addColumn('creditCents', 'bigint', required)
    .addColumn('isCancelled', 'integer', required)
    .addColumn('agreedCost', 'integer')
    .addColumn('agreedUsersMax', 'integer')
    .addColumn('agreedAdminMax', 'integer')
    .addColumn('hasAgreedEnd', 'integer', required)
    .addColumn('addOns', 'text', required)
    .addColumn('dueAt', 'bigint')
    .addPrimaryKeyConstraint('subscriptionsKey', ['companyId'])
    .execute();

  await companyTable(database, 'billingAddresses')
    .addColumn('content', 'text', required)
    .addPrimaryKeyConstraint('billingAddressesKey', ['companyId'])
    .execute();

  await companyTable(database, 'cards')
    .addColumn('id', 'text', key)
    .addColumn('sealedToken', 'text', required)
    .addColumn('brand', 'text', required)
    .addColumn('lastFour', 'text', required)
    .addColumn('expiry', 'text', required)
    .addColumn('isDefault', 'integer', required)
    .addColumn('addedAt', 'bigint', required)
    .execute();

  await companyTable(database, 'invoices')
    .addColumn('id', 'text', key)
    .addColumn('number', 'integer', (column) => column.notNull().unique())
    .addColumn('issuedAt', 'bigint', required)
    .addColumn('lapsesAt', 'bigint', required)
    .addColumn('content', 'text', required)
    .execute();
  await makeAppendOnly(database, 'invoices');

  await companyTable(database, 'invoiceEndings')
    .addColumn('invoiceId', 'text', (column) => column.primaryKey().references('invoices.id'))
    .addColumn('state', 'text', required)
    .addColumn('endedAt', 'bigint', required)
    .addColumn('paymentType', 'integer')
    .addColumn('reference', 'text')
    .addColumn('card', 'text')
    .execute();
  await makeAppendOnly(database, 'invoice_endings');

  await companyTable(database, 'charges')
    .addColumn('nonce', 'text', key)
    .addColumn('invoiceId', 'text', (column) => column.notNull().references('invoices.id'))
    .addColumn('state', 'text', required)
    .addColumn('attempt', 'integer', required)
    .addColumn('gatewayUrl', 'text', required)
    .addColumn('sealedRequest', 'text')
    .addColumn('note', 'text')
    .addColumn('startedAt', 'bigint', required)
    .addColumn('dueAt', 'bigint')
    .addUniqueConstraint('chargesByInvoice', ['invoiceId', 'attempt'])
    .execute();

  for (const table of ['cards', 'invoices'])
    await schema.createIndex(`${table}ByCompany`).on(table).column('companyId').execute();
  for (const table of ['subscriptions', 'charges'])
    await schema.createIndex(`${table}ByDueTime`).on(table).column('dueAt').execute();
}
