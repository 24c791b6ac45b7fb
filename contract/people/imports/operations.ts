import { id, operations, z } from '#contract/platform/core';
import { jobSchema, storedFile, uploadPart } from '#contract/platform/jobs';
import { userColumn, userLayout } from './user-columns.ts';

/** A good row, as it was understood. */
export const importedUser = z.object({
  userName: z.string(),
  firstName: z.string().nullable(),
  lastName: z.string().nullable(),
  email: z.string().nullable(),
  mobile: z.string().nullable(),
  active: z.boolean().nullable(),
  groups: z.array(z.string()),
});

export type ImportedUser = z.infer<typeof importedUser>;

export const rowOutcomes = ['created', 'updated', 'unchanged', 'refused'] as const;

export const rowExample = z.object({
  line: z.int(),
  outcome: z.enum(rowOutcomes),
  userName: z.string(),
  fullName: z.string(),
  /** What changes, or why the row is refused. */
  note: z.string(),
});

export type RowExample = z.infer<typeof rowExample>;

export const examplesOfEach = 100;

export const importReport = z.object({
  counts: z.record(z.enum(rowOutcomes), z.int()),
  /** The first rows of each outcome. */
  examples: z.array(rowExample),
  /** The first rows of which a part was not applied, such as someone who stays inactive. */
  partial: z.array(rowExample).optional(),
  newGroups: z.array(z.string()),
  /** The headers of the columns that were not mapped. */
  ignoredColumns: z.array(z.string()),
  /** Every refused row, with its line and reason. */
  refusedFile: storedFile.nullable(),
});

export type ImportReport = z.infer<typeof importReport>;

const mapping = z.array(userColumn.nullable()).max(1000);

export const imports = operations('imports', {
  upload: {
    route: 'POST /api/UploadUserFile',
    summary: 'Send a CSV, TSV or xlsx file of up to 100 MB, in parts of up to 512 KB',
    access: { audience: 'member', permission: 'users.import' },
    audit: 'fileUploaded',
    input: uploadPart,
    output: storedFile,
  },
  inspect: {
    route: 'POST /api/InspectUserFile',
    summary: "Recognise a file's layout, and suggest what each column holds",
    access: { audience: 'member', permission: 'users.import' },
    input: z.strictObject({ fileId: id }),
    output: z.object({
      layout: userLayout,
      columns: z.array(z.object({ header: z.string(), examples: z.array(z.string()) })),
      /** Password columns, which are never read. */
      droppedColumns: z.array(z.string()),
      mapping,
      /** What a person must settle, by giving a mapping, before it can be imported. */
      doubts: z.array(z.string()),
    }),
  },
  start: {
    route: 'POST /api/ImportUsers',
    summary:
      'Import the file, or preview that. The job reports `counts`, `examples` and `refusedFile`',
    access: { audience: 'member', permission: 'users.import' },
    audit: 'importStarted',
    input: z.strictObject({
      fileId: id,
      mapping: mapping.optional(),
      dryRun: z.boolean().default(false),
    }),
    output: jobSchema,
  },
  latest: {
    route: 'GET /api/GetLatestImport',
    summary: 'The newest import of the past day by the caller, previews apart',
    access: { audience: 'member', permission: 'users.import' },
    output: z.object({ job: jobSchema.nullable() }),
  },
});
