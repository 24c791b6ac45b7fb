import { refusal, type Failure } from '#contract/platform/core';

/** electron-updater's messages go on with headers and a stack. */
export function causeOf(error: unknown): string {
  const [firstLine = ''] = (error instanceof Error ? error.message : String(error)).split('\n');
  return firstLine.trim().slice(0, 200);
}

export function updateFailure(
  error: unknown,
  step: 'checking' | 'downloading',
  feed: string,
): Failure {
  const { code = '' } = error as { code?: string };
  const details = { feed, cause: causeOf(error) };
  if (code === 'ERR_CHECKSUM_MISMATCH') return refusal('updateDamaged').failure;
  if (code === 'ERR_UPDATER_INVALID_SIGNATURE') return refusal('updateWronglySigned').failure;
  if (String(code).startsWith('ERR_UPDATER_') || error instanceof TypeError)
    return refusal('updateFeedEmpty', details).failure;
  return refusal(step === 'checking' ? 'updateFeedUnreachable' : 'updateNotDownloaded', details)
    .failure;
}
