// The replaced database began as this installation, and then went another way than the backup, as
// after an earlier restore on a new disk. Neither is the later one, so whatever either took away stays away.
import type { CarriedKind } from '#contract/hosting/backups';
import { userStatus } from '#contract/people/users';
import type { AuditEvent } from '#contract/platform/core';
import {
  appendRecords,
  isoTime,
  lockHead,
  serviceActor,
  type AuditEntry,
  type Actor,
  type Runtime,
} from '#service/platform/core';
import type { Listing } from './listing.ts';
import type { Merge } from './merge.ts';
import { takeLowerRoles } from './people.ts';

/** A temporary table of the replaced database's records that the backup lacks. */
const unshared = 'unshared_records';
const recordsAtOnce = 1000;

const isConcerned = (column: string): string =>
  `${column} in (select subject_id from ${unshared} where outcome = 'success')`;

/** In a row that both have, these columns are the replaced database's where it is the stricter. */
const stricter: [table: string, kind: CarriedKind, columns: string, where: string][] = [
  ['users', 'peopleOut', 'lock_reason locked_until', 'later.lock_reason is not null'],
  ['badges', 'badges', 'status', `later.status <> 'active'`],
  ['hardware_tokens', 'codes', 'counter', 'later.counter > hardware_tokens.counter'],
  ['hardware_tokens', 'factors', 'state user_id activated_at', `later.state <> 'assigned'`],
  ['prescribers', 'signing', 'granted_at suspended_for', 'later.suspended_for is not null'],
];

/** Of the people that the other history concerns, only the rows that both have stay. */
const shared: [table: string, kind: CarriedKind, person: string][] = [
  ['known_secrets', 'secrets', 'user_id'],
  ['badges', 'badges', 'user_id'],
  ['phones', 'factors', 'user_id'],
  ['passkeys', 'factors', 'user_id'],
  ['fallback_codes', 'codes', 'user_id'],
  ['biometric_templates', 'templates', 'user_id'],
  ['group_members', 'memberships', 'user_id'],
  ['application_people', 'memberships', 'assignee_id'],
];

type Found = { company_id: string; id: string };

async function carryRows(merge: Merge, listing: Listing): Promise<void> {
  async function take(
    name: string,
    kind: CarriedKind,
    columns: string,
    where: string,
  ): Promise<void> {
    const [table, person] = [merge.table(name), name === 'users' ? 'id' : 'user_id'];
    const applies = `${where} and ${isConcerned(`${name}.${person}`)}`;
    listing.addPeople(
      kind,
      await merge.run<Found>(
        `select company_id, ${person} as id from ${name} where ${merge.isStillThere(table, applies)}`,
      ),
    );
    await merge.takeColumns(table, columns.split(' '), applies);
  }
  for (const rule of stricter) await take(...rule);

  // After a rotation on either side, one's secrets do not open under the other's keys.
  const rotations = await merge.run(`select hash from (
    select hash from audit_records where event = 'dataKeyRotated' union all
    select hash from ${merge.former('audit_records')} where event = 'dataKeyRotated') every
    group by hash having count(*) = 1`);
  const isNewer = 'later.set_at > known_secrets.set_at';
  if (rotations.length === 0)
    await take('known_secrets', 'secrets', 'sealed_hash set_at temporary_until', isNewer);

  for (const [name, kind, person] of shared) {
    const isSame = name === 'known_secrets' ? `not ${isNewer}` : 'true';
    listing.addPeople(
      kind,
      await merge.run<Found>(`delete from ${name}
        where ${isConcerned(person)} and not ${merge.isStillThere(merge.table(name), isSame)}
        returning company_id, ${person} as id`),
    );
  }

  const isOut = merge.isStillThere(merge.table('users'), `later.status <> ${userStatus.active}`);
  listing.addPeople(
    'peopleOut',
    await merge.run<Found>(`update users set status = ${userStatus.inactive}
      where status = ${userStatus.active} and ${isConcerned('id')} and ${isOut} returning company_id, id`),
  );
  const isEnded = merge.isStillThere(
    merge.table('api_keys'),
    '(later.revoked_at is not null or later.hash <> api_keys.hash)',
  );
  listing.addThings(
    'apiKeys',
    await merge.run<Found>(`update api_keys set revoked_at = created_at
      where revoked_at is null and ${isEnded} returning company_id, name as id`),
  );
}

type FormerRecord = Record<'sequence' | 'at', number> &
  Record<'actor_name' | 'detail' | 'changes', string> &
  Record<'reason' | 'actor_id' | 'subject_id' | 'subject_name', string | null> & {
    event: AuditEvent;
    actor_kind: Actor['kind'];
  };

function entryOf(record: FormerRecord): AuditEntry & { event: AuditEvent } {
  const { actor_kind: kind, actor_id: id, actor_name: name, subject_id: subjectId } = record;
  return {
    event: record.event,
    actor: { kind, id, name, permissions: [] },
    subject: subjectId === null ? undefined : { id: subjectId, name: record.subject_name ?? '' },
    ...(record.reason && { failure: record.reason }),
    detail: {
      firstRecorded: isoTime(record.at),
      ...(JSON.parse(record.detail) as AuditEntry['detail']),
    },
    changes: JSON.parse(record.changes) as NonNullable<AuditEntry['changes']>,
  };
}

/** Two chains cannot be joined, so each record is entered again, with the time that it had. */
async function enterRecordsAgain(merge: Merge, listing: Listing, runtime: Runtime): Promise<void> {
  for (const { id: companyId, count } of await merge.run<{ id: string; count: number }>(
    `select company_id as id, count(*) as count from ${unshared} group by company_id`,
  )) {
    listing.setCount(companyId, 'records', count);
    const context = runtime.read({ companyId, actor: serviceActor });
    const mark = merge.database.engine === 'postgres' ? '$1' : '?';
    for (let done = 0; done < count; done += recordsAtOnce) {
      const records = await merge.run<FormerRecord>(
        `select * from ${unshared} where company_id = ${mark}
        order by sequence limit ${recordsAtOnce} offset ${done}`,
        companyId,
      );
      await appendRecords(context, await lockHead(context), records.map(entryOf));
    }
  }
}

export async function carryRemovals(
  merge: Merge,
  listing: Listing,
  runtime: Runtime,
): Promise<void> {
  await merge.run(`create temporary table ${unshared} as
    select * from ${merge.former('audit_records')} later
    where company_id in (select company_id from companies) and not exists (
      select 1 from audit_records own
      where (own.company_id, own.sequence, own.hash) = (later.company_id, later.sequence, later.hash))`);
  await merge.run(`create index ${unshared}_order on ${unshared} (company_id, sequence)`);
  await carryRows(merge, listing);
  await takeLowerRoles(
    merge,
    listing,
    runtime,
    `${isConcerned('users.id')} and (later.role_id in (
    select id from roles where company_id = users.company_id))`,
  );
  await merge.dropOrphans();
  await enterRecordsAgain(merge, listing, runtime);
  await merge.run(`drop table ${unshared}`);
}
