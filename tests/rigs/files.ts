// Imports and exports, as a script would do them over HTTP.
import { setTimeout as pause } from 'node:timers/promises';
import { imports } from '#contract/people/imports';
import { tableExports } from '#contract/platform/exports';
import { jobs, uploadPartSize } from '#contract/platform/jobs';

export async function uploadFile(call, content, fileName = 'people.csv') {
  const bytes = Buffer.from(content);
  let fileId;
  for (let start = 0; !fileId || start < bytes.length; start += uploadPartSize) {
    const part = bytes.subarray(start, start + uploadPartSize).toString('base64');
    ({ fileId } = await call(imports.upload, {
      fileId,
      fileName,
      size: bytes.length,
      start,
      content: part,
    }));
  }
  return fileId;
}

export async function jobWhen(call, { jobId }, isReached) {
  for (;;) {
    const job = await call(jobs.get, { jobId });
    if (job.state !== 'running' || isReached(job)) return job;
    await pause(10);
  }
}

export const finished = (call, job) => jobWhen(call, job, () => false);

export async function importFile(call, content, options) {
  const fileId = await uploadFile(call, content);
  return finished(call, await call(imports.start, { fileId, ...options }));
}

export async function download(call, { fileId }) {
  const parts = [];
  for (let start = 0; start !== null;) {
    const part = await call(jobs.download, { fileId, start });
    parts.push(Buffer.from(part.content, 'base64'));
    start = part.next;
  }
  return Buffer.concat(parts);
}

export async function exportFile(call, list, format, filter = {}) {
  const job = await finished(
    call,
    await call(tableExports.start, { list: list.name, filter, format }),
  );
  if (job.failure) throw Object.assign(new Error(job.failure.message), { failure: job.failure });
  return download(call, job.report.file);
}

export function manyPeople(count) {
  const row = (_, index) => `person${index},Ana,Díaz ${index},person${index}@harbour.example`;
  return ['User name,First name,Last name,Email', ...Array.from({ length: count }, row)].join('\n');
}
