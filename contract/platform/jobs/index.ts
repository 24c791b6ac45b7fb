import { id, line, operations, z } from '#contract/platform/core';

export const jobSchema = z.object({
  jobId: z.string(),
  kind: z.string(),
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  done: z.int(),
  /** Null until the job knows how much there is to do. */
  total: z.int().nullable(),
  /** What it has found or done so far. The call that starts a job says what this holds. */
  report: z.record(z.string(), z.unknown()).nullable(),
  failure: z.object({ error: z.string(), message: z.string() }).nullable(),
  startedAt: z.string(),
});

export type Job = z.infer<typeof jobSchema>;

/** A file that the service holds for a day, for the caller alone. */
export const storedFile = z.object({ fileId: z.string(), fileName: z.string() });

export type StoredFile = z.infer<typeof storedFile>;

export const largestUpload = 100 * 1024 * 1024;

/** As base64, a part stays under the limit on a request. */
export const uploadPartSize = 512 * 1024;

/** One part of a file. The first leaves `fileId` out, and its answer gives the one for the rest. */
export const uploadPart = z.strictObject({
  fileId: id.optional(),
  fileName: line(255).min(1),
  /** Of the whole file, in bytes. */
  size: z.int().min(0),
  start: z.int().min(0).default(0),
  content: z.base64(),
});

const oneJob = z.strictObject({ jobId: id });

export const jobs = operations('jobs', {
  get: {
    route: 'GET /api/GetJob/{jobId}',
    summary: 'The progress of an import, export or check that the caller started',
    access: { audience: 'member' },
    isPolled: true,
    input: oneJob,
    output: jobSchema,
  },
  cancel: {
    route: 'POST /api/CancelJob',
    summary: 'Stop a job. What it has done by then stays done',
    access: { audience: 'member' },
    audit: 'jobCancelled',
    input: oneJob,
    output: jobSchema,
  },
  download: {
    route: 'POST /api/GetFilePart',
    summary: 'Read a file that a job of the caller made, a part at a time',
    access: { audience: 'member' },
    bridge: 'mainOnly',
    input: z.strictObject({ fileId: id, start: z.int().min(0).default(0) }),
    output: z.object({
      content: z.base64(),
      /** The `start` of the next part, or null after the last. */
      next: z.int().nullable(),
    }),
  },
});
