import { companyTable, required, type Database, type InstallationDb } from '#service/platform/core';

/** What a seat holder has at the upgrade counts, or nobody would be left who could confirm it. */
async function devicesOf(installation: InstallationDb, userId: string): Promise<string[]> {
  const tokens = await installation
    .selectFrom('hardwareTokens')
    .select(['id', 'activatedAt'])
    .where('userId', '=', userId)
    .where('activatedAt', 'is not', null)
    .execute();
  const others = (table: 'phones' | 'passkeys') =>
    installation.selectFrom(table).select('id').where('userId', '=', userId);
  const ids = [...(await others('phones').execute()), ...(await others('passkeys').execute())];
  return [
    ...tokens.map(({ id, activatedAt }) => `${id} ${activatedAt}`),
    ...ids.map(({ id }) => id),
  ];
}

async function seatHolders({ installation }: Database): Promise<void> {
  for (const { companyId, settings } of await installation
    .selectFrom('epcsSettings')
    .selectAll()
    .execute()) {
    type Seated = { rules?: { seats: Record<string, string[]> } | null } | null;
    const stored = JSON.parse(settings) as Seated & { proposal?: Seated };
    const seated = [stored, stored.proposal].flatMap((one) =>
      Object.values(one?.rules?.seats ?? {}).flat(),
    );
    for (const userId of new Set(seated)) {
      const devices = await devicesOf(installation, userId);
      const state = JSON.stringify({
        counted: ['password', 'pin', ...devices],
        awaited: devices.length > 0 ? [] : ['token'],
        change: null,
        version: 1,
      });
      await installation.insertInto('signers').values({ companyId, userId, state }).execute();
    }
  }
}

/** The name that was witnessed is in the log, as "Full Name (user name)". */
async function witnessedNames({ installation }: Database): Promise<void> {
  for (const { companyId, userId, record } of await installation
    .selectFrom('prescribers')
    .selectAll()
    .execute()) {
    const stored = JSON.parse(record) as { proofing: object | null };
    if (!stored.proofing) continue;
    const user = await installation
      .selectFrom('users')
      .select(['firstName', 'lastName', 'userName'])
      .where('id', '=', userId)
      .executeTakeFirstOrThrow();
    const proofings = await installation
      .selectFrom('auditRecords')
      .select(['sequence', 'subjectName'])
      .where((row) =>
        row.and({ companyId, subjectId: userId, event: 'identityProofed', outcome: 'success' }),
      )
      .execute();
    const latest = proofings.sort((first, second) => second.sequence - first.sequence)[0];
    const [
      ,
      fullName = `${user.firstName} ${user.lastName}`.trim() || user.userName,
      userName = user.userName,
    ] = /^(.*) \((\S+)\)$/.exec(latest?.subjectName ?? '') ?? [];
    await installation
      .updateTable('prescribers')
      .set({
        record: JSON.stringify({ ...stored, proofing: { ...stored.proofing, fullName, userName } }),
      })
      .where('userId', '=', userId)
      .execute();
  }
}

export async function twoPeople(database: Database): Promise<void> {
  await companyTable(database, 'signers')
    .addColumn('userId', 'text', (column) => column.primaryKey().references('users.id'))
    .addColumn('state', 'text', required)
    .execute();
  await seatHolders(database);
  await witnessedNames(database);
}
