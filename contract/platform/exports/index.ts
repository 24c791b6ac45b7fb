import { line, operations, z } from '#contract/platform/core';
import { jobSchema, storedFile } from '#contract/platform/jobs';

export const exportFormat = z.enum(['xlsx', 'csv']);

export const exportReport = z.object({ rows: z.int(), file: storedFile });

export type ExportReport = z.infer<typeof exportReport>;

export const tableExports = operations('exports', {
  start: {
    route: 'POST /api/ExportTable',
    summary: 'Write every row of a list to a file. The job reports `rows` and `file`',
    access: { audience: 'member', permission: 'reports.export' },
    audit: 'tableExported',
    input: z.strictObject({
      /** The operation id of the list, such as `users.list`. Its permission is needed too. */
      list: line(64),
      /** What that operation takes. Its paging is ignored. */
      filter: z.record(z.string(), z.unknown()).default({}),
      format: exportFormat,
    }),
    output: jobSchema,
  },
});
