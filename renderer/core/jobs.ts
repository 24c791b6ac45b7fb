import { useQuery } from '@tanstack/react-query';
import { failureOf } from '#contract/platform/core';
import { jobs, uploadPartSize, type Job, type StoredFile } from '#contract/platform/jobs';
import { keyOf } from './queries.tsx';
import { useCall } from './transport.ts';

const pollMs = 250;

/** Follows a job until it ends. A service that is restarting is waited for, since the job survives that. */
export function useJob(started: Job): Job {
  const call = useCall();
  const input = { jobId: started.jobId };
  const { data, error } = useQuery({
    queryKey: keyOf(jobs.get, input),
    queryFn: () => call(jobs.get, input),
    initialData: started,
    refetchInterval: ({ state }) => state.data?.state === 'running' && pollMs,
    refetchIntervalInBackground: true,
  });
  const failure = error && failureOf(error);
  return failure?.error === 'jobNotFound' ? { ...data, state: 'failed', failure } : data;
}

export async function base64Of(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 8192)
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + 8192)));
  return btoa(pieces.join(''));
}

interface Part {
  fileId: string | undefined;
  fileName: string;
  size: number;
  start: number;
  content: string;
}

/** Sends a file a part at a time. `send` may reject to stop it. */
export async function upload(
  file: File,
  send: (part: Part) => Promise<StoredFile>,
): Promise<StoredFile> {
  const { name: fileName, size } = file;
  let stored: StoredFile | undefined;
  for (let start = 0; !stored || start < size; start += uploadPartSize) {
    const content = await base64Of(file.slice(start, start + uploadPartSize));
    stored = await send({ fileId: stored?.fileId, fileName, size, start, content });
  }
  return stored;
}
