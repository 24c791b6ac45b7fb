// A person as SCIM shows them. Lanyard's own fields come from their row, and the rest from what the client last sent.
import { userStatus } from '#contract/people/users';
import { groupsOfEach } from '#service/people/groups';
import { caselessKey, presentPeople, type UserHook, type UserRow } from '#service/people/users';
import { isAmong, upsert, type ReadContext, type WriteContext } from '#service/platform/core';
import { listOf, partOf, textOf, urns, type Resource } from '../standard.ts';
import { locationOf, metaOf } from './kind.ts';
import { withoutEmpty } from './values.ts';

export interface Link {
  userId: string;
  externalId: string | null;
  /** JSON. */
  document: string;
  /** The keys of their addresses other than the one that Lanyard uses, for filters. */
  otherEmails: string | null;
  /** The client has deleted them. While they stay inactive, SCIM does not show them. */
  isRemoved: number;
  modifiedAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    scimUsers: Link;
  }
}

export const isActive = ({ status }: UserRow): boolean => status === userStatus.active;

export function visiblePeople(context: ReadContext) {
  const removed = context.db.selectFrom('scimUsers').select('userId').where('isRemoved', '=', 1);
  return presentPeople(context).where((row) =>
    row('status', '=', userStatus.active).or('users.id', 'not in', removed),
  );
}

export async function linksOf(context: ReadContext, ids: string[]): Promise<Map<string, Link>> {
  const query = context.db.selectFrom('scimUsers').selectAll();
  const links = await query.where(isAmong(context, 'userId', ids)).execute();
  return new Map(links.map((link) => [link.userId, link]));
}

const ofType = (list: Resource[], wanted: string): Resource | undefined =>
  list.find(({ type }) => textOf(type)?.toLowerCase() === wanted);

const entriesOf = (list: unknown): Resource[] =>
  listOf(list)
    .map(partOf)
    .filter(({ value }) => value);

export function fieldsOf(resource: Resource) {
  const [name, work] = [partOf(resource.name), partOf(resource[urns.enterprise])];
  const emails = entriesOf(resource.emails);
  const email = emails.find(({ primary }) => primary) ?? ofType(emails, 'work') ?? emails[0];
  const wholeName = name.familyName ? null : textOf(resource.displayName ?? name.formatted);
  return {
    userName: textOf(resource.userName) ?? '',
    firstName: textOf(name.givenName) ?? wholeName ?? '',
    lastName: textOf(name.familyName) ?? '',
    email: textOf(email?.value),
    mobile: textOf(ofType(entriesOf(resource.phoneNumbers), 'mobile')?.value),
    employeeNumber: textOf(work.employeeNumber),
    department: textOf(work.department),
  };
}

/** The attributes that a client can change. */
export function documentOf(user: UserRow, link: Link | undefined): Resource {
  const { userName, firstName, lastName, email, mobile, employeeNumber, department } = user;
  const kept = link
    ? (JSON.parse(link.document) as Resource)
    : { phoneNumbers: mobile && [{ value: mobile, type: 'mobile' }] };
  const sent = fieldsOf(kept);
  const document: Resource = { ...kept, userName, active: isActive(user) };
  if (sent.firstName !== firstName || sent.lastName !== lastName)
    document.name = { givenName: firstName, familyName: lastName };
  if (sent.email !== email)
    document.emails = email && [{ value: email, type: 'work', primary: true }];
  document[urns.enterprise] = { ...partOf(document[urns.enterprise]), employeeNumber, department };
  return partOf(withoutEmpty(document));
}

export async function storeLink(
  { db, now }: WriteContext,
  user: UserRow,
  document: Resource,
  { isRemoved = false } = {},
): Promise<void> {
  const others = entriesOf(document.emails)
    .map(({ value }) => caselessKey(String(value)))
    .filter((key) => key !== user.emailKey);
  const link = {
    userId: user.id,
    externalId: textOf(document.externalId),
    document: JSON.stringify(document),
    otherEmails: others.join(' ') || null,
    isRemoved: Number(isRemoved),
    modifiedAt: now,
  };
  await upsert(db, 'scimUsers', ['userId'], link);
}

export async function presentUsers(
  context: ReadContext,
  users: UserRow[],
  withGroups: boolean,
): Promise<Resource[]> {
  const ids = users.map(({ id }) => id);
  const links = await linksOf(context, ids);
  const groups = withGroups ? await groupsOfEach(context, ids) : undefined;
  return users.map((user) => {
    const link = links.get(user.id);
    const document = documentOf(user, link);
    return {
      schemas: document[urns.enterprise] ? [urns.user, urns.enterprise] : [urns.user],
      id: user.id,
      ...document,
      groups: groups?.get(user.id)?.map(({ id, name }) => ({
        value: id,
        display: name,
        $ref: locationOf(context, 'Group', id),
      })),
      meta: metaOf(context, 'User', user, link?.modifiedAt),
    };
  });
}

export const forgetScimDocument: UserHook = async ({ db }, { id }) => {
  await db.deleteFrom('scimUsers').where('userId', '=', id).execute();
};
