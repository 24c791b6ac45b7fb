import { tableExports } from '#contract/platform/exports';
import { finished, uploadFile } from '#tests/rigs/files.ts';

export const whoMayCall = {
  '1 2 3 4 5 6 7 8 9 10': 'jobs.get jobs.cancel jobs.download',
};

export async function furnish({ call }, { mark }) {
  const started = await call(tableExports.start, { list: 'users.list', format: 'csv' });
  const { jobId, report } = await finished(call, started);
  return {
    ids: { jobId, fileId: await uploadFile(call, `username\n${mark}`) },
    inputs: { 'jobs.download': { fileId: report.file.fileId } },
  };
}
