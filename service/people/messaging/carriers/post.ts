import { message } from '#contract/platform/core';
import { fetchOutside, type OutsideRequest } from '#service/platform/core';
import { Undelivered, unreachable } from './carrier.ts';

const largestAnswer = 16 * 1024;

export interface Answer {
  status: number;
  isAccepted: boolean;
  /** What a refusal with this status would be. */
  nature: Undelivered['nature'];
  /** Empty unless the answer is a JSON object. */
  fields: Record<string, unknown>;
}

export async function post(
  url: string,
  request: Required<Pick<OutsideRequest, 'reach' | 'headers' | 'body' | 'signal'>>,
): Promise<Answer> {
  const { host } = new URL(url);
  const limits = { largestBytes: largestAnswer, needsNoBody: true } as const;
  const response = await fetchOutside(url, { ...request, ...limits, method: 'POST' }).catch(
    (error: unknown) => {
      throw unreachable(host, error);
    },
  );
  const { status, ok: isAccepted } = response;
  const fields = { ...((await response.json().catch(() => ({}))) as object) };
  if (status >= 300 && status < 400)
    throw new Undelivered(message('messaging', 'redirected', { host, status }), 'permanent');
  const isPassing = status >= 500 || status === 408 || status === 429;
  return { status, isAccepted, fields, nature: isPassing ? 'passing' : 'permanent' };
}
