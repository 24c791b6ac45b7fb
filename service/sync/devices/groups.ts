import { randomUUID } from 'node:crypto';
import { refusal } from '#contract/platform/core';
import { desktopAccess, mostWorkstationGroups } from '#contract/sync/devices';
import { refuseIfUsed } from '#service/people/groups';
import { caselessKey } from '#service/people/users';
import {
  changesBetween,
  countOf,
  handle,
  readTally,
  sumOf,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { readRules } from './rule.ts';

export interface WorkstationGroupRow {
  id: string;
  name: string;
  nameKey: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    workstationGroups: WorkstationGroupRow;
  }
}

const allGroups = ({ db }: ReadContext) =>
  db.selectFrom('workstationGroups').select(['id', 'name', 'nameKey']);

export async function findWorkstationGroup(
  context: ReadContext,
  id: string,
): Promise<WorkstationGroupRow> {
  return allGroups(context)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusal('workstationGroupNotFound'));
}

export const workstationGroupNamed = (
  context: ReadContext,
  name: string,
): Promise<WorkstationGroupRow | undefined> =>
  allGroups(context).where('nameKey', '=', caselessKey(name)).executeTakeFirst();

export async function addWorkstationGroup(
  context: WriteContext,
  name: string,
): Promise<WorkstationGroupRow> {
  const { db, audit } = context;
  if ((await countOf(db.selectFrom('workstationGroups'))) >= mostWorkstationGroups)
    throw refusal('tooManyWorkstationGroups', { limit: mostWorkstationGroups });
  const group = { id: randomUUID(), name, nameKey: caselessKey(name) };
  await db.insertInto('workstationGroups').values(group).execute();
  audit({ event: 'workstationGroupSaved', subject: group });
  return group;
}

export const workstationGroupHandlers: Handler[] = [
  handle(desktopAccess.groups, async (_, context) => {
    const rules = await readRules(context);
    const inGroups = Map.groupBy(await readTally(context, 'devices'), ({ key }) => key[3]);
    const groups = await allGroups(context).orderBy('nameKey').execute();
    return {
      rows: groups.map(({ id, name }) => ({
        workstationGroupId: id,
        groupName: name,
        workstations: sumOf(inGroups.get(id) ?? []),
        rules: rules
          .filter((rule) => rule.workstationGroupIds.includes(id))
          .map((rule) => rule.name),
      })),
    };
  }),

  handle(desktopAccess.saveGroup, async ({ workstationGroupId: id, groupName: name }, context) => {
    const before = id ? await findWorkstationGroup(context, id) : undefined;
    const rival = await workstationGroupNamed(context, name);
    if (rival && rival.id !== id)
      throw refusal('workstationGroupNameTaken', { name: rival.name }, 'groupName');
    if (!before) return { workstationGroupId: (await addWorkstationGroup(context, name)).id };

    await context.db
      .updateTable('workstationGroups')
      .set({ name, nameKey: caselessKey(name) })
      .where('id', '=', before.id)
      .execute();
    context.audit({ subject: before, changes: changesBetween({ name: before.name }, { name }) });
    return { workstationGroupId: before.id };
  }),

  handle(desktopAccess.deleteGroup, async ({ workstationGroupId }, context) => {
    const group = await findWorkstationGroup(context, workstationGroupId);
    await refuseIfUsed(context, group);
    await context.db.deleteFrom('workstationGroups').where('id', '=', group.id).execute();
    context.audit({ subject: group });
  }),
];
