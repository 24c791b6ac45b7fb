import { invalidFields, message, refusal, type Refusal } from '#contract/platform/core';
import {
  firstRow,
  insertMany,
  isAmong,
  lookup,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { aliasesOf, caselessKey, isOneOf, type UserRow } from './user.ts';

// A user name or an alias finds one person at sign-in, so the two share one space of names.

declare module '#service/platform/core' {
  interface CompanyTables {
    userAliases: { aliasKey: string; userId: string };
  }
}

/** Whose each of these names is, by its key. */
export async function holdersOfNames(
  context: ReadContext,
  keys: string[],
): Promise<Map<string | null, string>> {
  if (keys.length === 0) return new Map();
  const { db } = context;
  const named = await db
    .selectFrom('users')
    .select(['userNameKey as key', 'id'])
    .where(isAmong(context, 'userNameKey', keys))
    .execute();
  const aliased = await db
    .selectFrom('userAliases')
    .select(['aliasKey as key', 'userId as id'])
    .where(isAmong(context, 'aliasKey', keys))
    .execute();
  return new Map([...named, ...aliased].map(({ key, id }) => [key, id]));
}

const namesOf = (user: UserRow): string[] => [user.userName, ...aliasesOf(user)];

/** Looks many people up at once, and returns the function that says why one of them cannot be stored. */
export async function nameClashes(
  context: ReadContext,
  users: UserRow[],
  { amongThemselves = false } = {},
): Promise<(user: UserRow) => Refusal | undefined> {
  if (users.length === 0) return () => undefined;
  context.lockCompany();
  const names = await holdersOfNames(context, users.flatMap(namesOf).map(caselessKey));
  const addresses = await context.db
    .selectFrom('users')
    .select(['emailKey', 'id'])
    .where(
      isAmong(
        context,
        'emailKey',
        users.flatMap(({ emailKey }) => emailKey ?? []),
      ),
    )
    .execute();
  const emails = new Map(addresses.map(({ emailKey, id }) => [emailKey, id]));

  for (const user of amongThemselves ? users : []) {
    for (const key of namesOf(user).map(caselessKey)) if (!names.has(key)) names.set(key, user.id);
    if (user.emailKey && !emails.has(user.emailKey)) emails.set(user.emailKey, user.id);
  }

  return (user) => {
    const isAnothers = (holder: string | undefined): boolean => !!holder && holder !== user.id;
    const seen = new Set<string>();
    for (const name of namesOf(user)) {
      const key = caselessKey(name);
      if (seen.has(key))
        return invalidFields({ aliases: message('fields', 'aliasRepeated', { name }) });
      if (isAnothers(names.get(key)))
        return refusal('userNameTaken', { userName: name }, seen.size ? 'aliases' : 'userName');
      seen.add(key);
    }
    return user.email && isAnothers(emails.get(user.emailKey))
      ? refusal('emailTaken', { email: user.email }, 'email')
      : undefined;
  };
}

export async function refuseIfTaken(context: ReadContext, user: UserRow): Promise<void> {
  const clash = (await nameClashes(context, [user]))(user);
  if (clash) throw clash;
}

export function claimAliases(context: WriteContext, users: UserRow[]): Promise<void> {
  const rows = users.flatMap((user) =>
    aliasesOf(user).map((alias) => ({ aliasKey: caselessKey(alias), userId: user.id })),
  );
  return insertMany(context, 'userAliases', rows);
}

export async function releaseAliases(context: WriteContext, users: UserRow[]): Promise<void> {
  await context.db.deleteFrom('userAliases').where(isOneOf(context, users)).execute();
}

const userWithName = lookup((db, key) => {
  const named = db.selectFrom('users').select('id').where('userNameKey', '=', key);
  const aliased = db.selectFrom('userAliases').select('userId').where('aliasKey', '=', key);
  return db.selectFrom('users').selectAll().where('id', '=', db.fn.coalesce(named, aliased));
}, firstRow);

export function userNamed(context: ReadContext, name: string): Promise<UserRow | undefined> {
  return userWithName(context, caselessKey(name));
}

export const expectUserNamed = (context: ReadContext, name: string): void =>
  context.lookups.expect(userWithName.of(caselessKey(name)));
