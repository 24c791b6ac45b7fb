// What a directory says now. Nothing is changed until all of it has come.
import { userStatus } from '#contract/people/users';
import { isRefusal, message, type Refusal } from '#contract/platform/core';
import { isMassRemoval, type Scope } from '#contract/sync/directories';
import type { Computer, Connector, Members, Person } from '../connectors/index.ts';
import type { StoredDirectory } from '../directory.ts';
import type { Link } from '../links.ts';

export type ReadScope = Members &
  Omit<StoredDirectory['scopes'][number], 'name'> & {
    /** It is gone or could not be read, and its last known members stand in for it. */
    isMissing: boolean;
  };

export interface Reading {
  /** Those who are in scope, by their id there. */
  people: Map<string, Person>;
  scopes: ReadScope[];
  /** The ids of those who are disabled there, in scope or not. */
  disabled: Set<string>;
  /** The ids of those of whom the directory would not say whether they are still there. */
  unread: Set<string>;
  /** What could not be read. None of it holds up anyone else's removal. */
  gaps: string[];
  computers?: Computer[] | undefined;
  memo?: string | undefined;
}

export interface Reader {
  connector: Connector;
  directory: StoredDirectory;
  lastKnownIn(scope: Scope): Promise<Set<string>>;
}

const sampleSize = 25;
const mostFailuresInARow = 10;

function asRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  throw error;
}

/** A group that was deleted by mistake, or made anew, must not deactivate all who were in it. */
async function lastKnownMembers(reader: Reader, scope: Scope): Promise<Members> {
  const ids = await reader.lastKnownIn(scope);
  const { kind, name } = scope;
  return {
    name,
    includes: ({ externalId, path }) =>
      ids.has(externalId) && (kind === 'group' || path.toLowerCase().includes(name.toLowerCase())),
  };
}

async function readScopes(reader: Reader, everyone: Person[]): Promise<Reading> {
  const { connector, directory } = reader;
  const disabled = new Set(everyone.flatMap((one) => (one.isEnabled ? [] : one.externalId)));
  const reading: Reading = { people: new Map(), disabled, unread: new Set(), scopes: [], gaps: [] };
  for (const scope of directory.scopes) {
    const members = await connector.members(scope).catch(asRefusal);
    if (members && !isRefusal(members)) {
      const name = members.name || scope.name;
      reading.scopes.push({ ...scope, ...members, name, isMissing: false });
      continue;
    }
    const details = { name: scope.name, cause: members?.message ?? '' };
    reading.gaps.push(message('directories', members ? 'scopeUnreadable' : 'scopeGone', details));
    reading.scopes.push({ ...scope, ...(await lastKnownMembers(reader, scope)), isMissing: true });
  }
  for (const person of everyone)
    if (directory.takesEveryone || reading.scopes.some((scope) => scope.includes(person)))
      reading.people.set(person.externalId, person);
  return reading;
}

interface LookedUp {
  found: Person[];
  unread: Set<string>;
  failure?: Refusal;
}

async function lookUpEach(connector: Connector, ids: string[]): Promise<LookedUp> {
  const result: LookedUp = { found: [], unread: new Set(ids) };
  let failures = 0;
  for (const externalId of ids) {
    const person = await connector.person({ externalId }).catch(asRefusal);
    if (isRefusal(person)) {
      result.failure ??= person;
      if ((failures += 1) === mostFailuresInARow) break;
      continue;
    }
    failures = 0;
    result.unread.delete(externalId);
    if (person) result.found.push(person);
  }
  return result;
}

/** A paged read can skip someone who is moved meanwhile, or end early with no error. So the missing are asked after. */
async function lookUpMissing(
  connector: Connector,
  everyone: Person[],
  links: Map<string, Link>,
): Promise<LookedUp> {
  const present = new Set(everyone.map(({ externalId }) => externalId));
  const missing = [...links.values()]
    .filter(({ externalId, status }) => status === userStatus.active && !present.has(externalId))
    .map(({ externalId }) => externalId);
  // So many that the run will be held for a person to review need only a sample.
  if (isMassRemoval(missing.length, links.size)) {
    const stride = Math.ceil(missing.length / sampleSize);
    const sample = await lookUpEach(
      connector,
      missing.filter((_, index) => index % stride === 0),
    );
    if (sample.found.length === 0 && !sample.failure) return sample;
  }
  return lookUpEach(connector, missing);
}

export async function readEveryone(
  reader: Reader,
  known: { links: Map<string, Link>; memo: string | null },
): Promise<Reading> {
  const { connector } = reader;
  const { people, memo } = await connector.people(known.memo);
  const { found, unread, failure } = await lookUpMissing(connector, people, known.links);
  const reading = await readScopes(reader, [...people, ...found]);
  const { gaps } = reading;
  if (found.length > 0) gaps.push(message('directories', 'missedSomeone'));
  if (failure)
    gaps.push(
      message('directories', 'peopleUnreadable', { count: unread.size, cause: failure.message }),
    );
  const computers = await connector.computers?.().catch((error: unknown) => {
    gaps.push(message('directories', 'computersUnreadable', { cause: asRefusal(error).message }));
    return undefined;
  });
  return { ...reading, unread, computers, memo: found.length > 0 ? 'null' : memo };
}

export async function readOne(
  reader: Reader,
  who: Parameters<Connector['person']>[0],
): Promise<Reading & { externalId: string | undefined }> {
  const person = await reader.connector.person(who);
  const externalId = 'externalId' in who ? who.externalId : person?.externalId;
  return { ...(await readScopes(reader, person ? [person] : [])), externalId };
}
