import { applications, type Application } from '#contract/access/applications';
import { searchWords, type ParsedInputOf } from '#contract/platform/core';
import { isoTime, searchText, type ReadContext } from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { settingsIn, type ApplicationRow } from './application.ts';
import { pageOfAssignments, type AssignmentTable } from './assignments.ts';
import { listCategories } from './categories.ts';

async function countAssignees(
  { db }: ReadContext,
  table: AssignmentTable,
): Promise<Map<string, number>> {
  // A deleted person keeps their applications, for when they are restored, and is not counted.
  const counts = await db
    .selectFrom(table)
    .select((from) => ['applicationId', from.fn.countAll<number>().as('count')])
    .where('assigneeId', 'not in', db.selectFrom('users').select('id').where('deletedAt', '>', 0))
    .groupBy('applicationId')
    .execute();
  return new Map(counts.map(({ applicationId, count }) => [applicationId, count]));
}

export async function applicationPresenter(
  context: ReadContext,
): Promise<(row: ApplicationRow) => Application> {
  const people = await countAssignees(context, 'applicationPeople');
  const groups = await countAssignees(context, 'applicationGroups');
  const categories = await listCategories(context);
  return (row) => ({
    ...row,
    settings: settingsIn(row),
    categoryName:
      categories.find(({ categoryId }) => categoryId === row.categoryId)?.categoryName ?? null,
    applicationId: row.id,
    isForEveryone: row.isForEveryone === 1,
    assignedPeople: people.get(row.id) ?? 0,
    assignedGroups: groups.get(row.id) ?? 0,
    createdAt: isoTime(row.createdAt),
  });
}

export async function listApplications(
  context: ReadContext,
  { search, kind, categoryId }: Omit<ParsedInputOf<typeof applications.list>, 'page' | 'pageSize'>,
): Promise<Application[]> {
  const words = searchWords(search ?? '');
  const all = await context.db.selectFrom('applications').selectAll().execute();
  return all
    .filter((row) => row.kind === (kind ?? row.kind))
    .filter((row) => row.categoryId === (categoryId ?? row.categoryId))
    .filter((row) => words.every((word) => searchText([row.name, row.description]).includes(word)))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .map(await applicationPresenter(context));
}

export const applicationExports: Exportable[] = [
  shortExportable(applications.list, 'applications', listApplications, {
    Application: (application) => application.name,
    Description: (application) => application.description,
    Kind: (application) => application.kind,
    Category: (application) => application.categoryName,
    Status: (application) => application.status,
    'Open to everyone': (application) => (application.isForEveryone ? 'yes' : 'no'),
    'Groups assigned': (application) => application.assignedGroups,
    'People assigned': (application) => application.assignedPeople,
    Added: (application) => application.createdAt,
  }),
  shortExportable(
    applications.assignments,
    'assignments',
    async (context, filter) =>
      (await pageOfAssignments(context, { ...filter, page: 1, pageSize: Number.MAX_SAFE_INTEGER }))
        .rows,
    {
      Kind: (assignment) => assignment.kind,
      Name: (assignment) => assignment.name,
    },
  ),
];
