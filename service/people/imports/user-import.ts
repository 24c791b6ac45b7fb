import {
  examplesOfEach,
  type ImportedUser,
  type ImportReport,
  type UserMapping,
} from '#contract/people/imports';
import { message, refusal } from '#contract/platform/core';
import type { UserExtensions } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { FileSource } from '#service/platform/core';
import { openSheet, type Sheet } from '#service/platform/sheets';
import { applyRows } from './apply-rows.ts';
import { rowChecker, type CheckedRow } from './check-row.ts';
import type { ImportKind } from './importer.ts';
import { isUserColumn, mappingProblem, recogniseLayout } from './user-layouts.ts';

type UserImport = ImportKind<
  /** Without one, the file must have a layout that leaves no doubt. */
  { mapping?: UserMapping | undefined },
  CheckedRow,
  ImportedUser,
  Omit<ImportReport, 'counts' | 'examples'>
>;

export const openUserFile = (source: FileSource): Promise<Sheet> =>
  openSheet(source, { isKnownColumn: isUserColumn });

export function settledMapping({ columns }: Sheet, chosen: UserMapping | undefined): UserMapping {
  const { mapping, doubts } = chosen ? { mapping: chosen, doubts: [] } : recogniseLayout(columns);
  const problem = doubts.join(' ') || mappingProblem(columns, mapping);
  if (problem) throw refusal('mappingNeeded', { problem }, 'mapping');
  return mapping;
}

const exampleOf = (row: CheckedRow) => ({
  userName: (row.user ?? row).userName.slice(0, 128),
  fullName: [row.user?.firstName, row.user?.lastName].filter(Boolean).join(' '),
});

export const userImport = (extensions: UserExtensions): UserImport => ({
  jobNames: { preview: 'previewImport', real: 'importUsers' },
  permission: 'users.import',
  events: { started: 'importStarted', ended: 'importEnded' },
  keepsUnfinishedUpload: true,
  exampleOf,

  rowOf(row) {
    if (!row.user) return undefined;
    const { userName, firstName, lastName, email, mobile, active, groups } = row.user;
    return {
      userName,
      firstName,
      lastName,
      email: email ?? row.impliedEmail,
      mobile,
      active,
      groups,
    };
  },

  async open(context, run) {
    const sheet = await openUserFile(run.source);
    const mapping = settledMapping(sheet, run.mapping);
    const check = rowChecker(sheet.columns, mapping, (await readSettings(context)).region);
    let total = 0;
    for await (const rows of sheet.rows()) total += rows.length;
    if (total === 0) throw refusal('fileUnreadable', { problem: message('imports', 'noRows') });

    const applying = { ...run, extensions, rehearsedSeats: { users: 0, admins: 0 } };
    const ignoredColumns = sheet.columns.filter((_, index) => !mapping[index]);
    return {
      total,
      entries: (async function* () {
        for await (const rows of sheet.rows()) yield rows.map(check);
      })(),
      mostInStep: 2048,
      extra: { newGroups: [], ignoredColumns, refusedFile: null },
      asWritten: ({ cells }) => ({ columns: sheet.columns, cells }),
      async apply(writing, rows, report) {
        const { results, newGroups } = await applyRows(writing, applying, rows);
        report.newGroups = [...new Set([...report.newGroups, ...newGroups])].slice(
          0,
          examplesOfEach,
        );
        return results.map(({ row, outcome, note, isPartial = false }) => {
          if (isPartial && (report.partial ??= []).length < examplesOfEach)
            report.partial.push({ line: row.line, outcome, note, ...exampleOf(row) });
          return { entry: row, outcome, note, isNoteworthy: isPartial };
        });
      },
    };
  },
});
