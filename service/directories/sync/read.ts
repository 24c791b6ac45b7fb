// What a directory says now. Nothing is changed until all of it has come.
import { message } from '../../../contract/core/index.ts';
import { mostLeaversShare } from '../../../contract/directories/index.ts';
import { userStatus } from '../../../contract/users/index.ts';
import type { Computer, Connector, Members, Person } from '../connectors/index.ts';
import type { StoredDirectory } from '../directory.ts';
import type { Link } from '../links.ts';

export type ReadScope = Members & Omit<StoredDirectory['scopes'][number], 'name'>;

export interface Reading {
  /** Those who are in scope, by their id there. */
  people: Map<string, Person>;
  scopes: ReadScope[];
  /** The ids of those who are disabled there, in scope or not. */
  disabled: Set<string>;
  /** Why it cannot be trusted to say who is gone. */
  gaps: string[];
  computers?: Computer[] | undefined;
  memo?: string | undefined;
}

const sampleSize = 25;

async function readScopes(
  connector: Connector,
  directory: StoredDirectory,
  everyone: Person[],
): Promise<Reading> {
  const disabled = new Set(everyone.flatMap((one) => (one.isEnabled ? [] : one.externalId)));
  const reading: Reading = { people: new Map(), disabled, scopes: [], gaps: [] };
  for (const scope of directory.scopes) {
    const members = await connector.members(scope);
    if (members) reading.scopes.push({ ...scope, ...members, name: members.name || scope.name });
    else reading.gaps.push(message('directories', 'scopeGone', { name: scope.name }));
  }
  for (const person of everyone)
    if (directory.takesEveryone || reading.scopes.some((scope) => scope.includes(person)))
      reading.people.set(person.externalId, person);
  return reading;
}

/** A paged read can skip someone who is moved meanwhile, or end early with no error. So the missing are asked after. */
async function hasMissedAnyone(
  connector: Connector,
  everyone: Person[],
  links: Map<string, Link>,
): Promise<boolean> {
  const present = new Set(everyone.map(({ externalId }) => externalId));
  const missing = [...links.values()].filter(
    ({ externalId, status }) => status === userStatus.active && !present.has(externalId),
  );
  // So many that the run will be held for a person to review need only a sample.
  const isTooMany = missing.length > links.size * mostLeaversShare;
  const stride = isTooMany ? Math.ceil(missing.length / sampleSize) : 1;
  for (const { externalId } of missing.filter((_, index) => index % stride === 0))
    if (await connector.person({ externalId })) return true;
  return false;
}

export async function readEveryone(
  connector: Connector,
  directory: StoredDirectory,
  known: { links: Map<string, Link>; memo: string | null },
): Promise<Reading> {
  const { people, memo } = await connector.people(known.memo);
  const reading = await readScopes(connector, directory, people);
  const hasMissed = await hasMissedAnyone(connector, people, known.links);
  if (hasMissed) {
    reading.gaps.push(message('directories', 'missedSomeone'));
    reading.disabled.clear();
  }
  return { ...reading, computers: await connector.computers?.(), memo: hasMissed ? 'null' : memo };
}

export async function readOne(
  connector: Connector,
  directory: StoredDirectory,
  who: Parameters<Connector['person']>[0],
): Promise<Reading & { externalId: string | undefined }> {
  const person = await connector.person(who);
  const externalId = 'externalId' in who ? who.externalId : person?.externalId;
  return { ...(await readScopes(connector, directory, person ? [person] : [])), externalId };
}
