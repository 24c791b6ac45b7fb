import {
  companyTable,
  countingKey,
  createSearchIndex,
  describeIndexes,
  required,
  type Database,
} from '#service/platform/core';

export async function messaging(database: Database): Promise<void> {
  const { schema } = database.installation;

  await companyTable(database, 'messageProviders')
    .addColumn('channel', 'text', required)
    .addColumn('settings', 'text', required)
    .addColumn('sealedSecret', 'text')
    .addPrimaryKeyConstraint('messageProvidersKey', ['companyId', 'channel'])
    .execute();

  await companyTable(database, 'mailTemplates')
    .addColumn('language', 'text', required)
    .addColumn('template', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('body', 'text', required)
    .addPrimaryKeyConstraint('mailTemplatesKey', ['companyId', 'language', 'template'])
    .execute();

  await companyTable(database, 'messages')
    .addColumn('position', countingKey(database))
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('userId', 'text', (column) => column.references('users.id'))
    .addColumn('fullName', 'text')
    .addColumn('channel', 'text', required)
    .addColumn('recipient', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('sealedContent', 'text')
    .addColumn('state', 'text', required)
    .addColumn('tries', 'integer', required)
    .addColumn('reason', 'text')
    .addColumn('createdAt', 'bigint', required)
    .addColumn('dueAt', 'bigint')
    .addColumn('usefulUntil', 'bigint', required)
    .addColumn('endedAt', 'bigint')
    .addColumn('searchText', 'text', required)
    .execute();

  const indexes = {
    messagesDue: ['dueAt'],
    messagesByTime: ['companyId', 'createdAt'],
    messagesByUser: ['companyId', 'userId', 'createdAt'],
    messagesByState: ['companyId', 'state', 'endedAt'],
  };
  for (const [name, columns] of Object.entries(indexes))
    await schema.createIndex(name).on('messages').columns(columns).execute();
  await describeIndexes(database, 'messages', {
    messages_by_time: [100_000, 1],
    messages_by_user: [100_000, 20, 1],
    messages_by_state: [100_000, 1000, 1],
  });
  await createSearchIndex(database, 'messages');
}
