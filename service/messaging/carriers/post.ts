import { message } from '../../../contract/core/index.ts';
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

async function fieldsOf({ body }: Response): Promise<Answer['fields']> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of body ?? []) {
      size += chunk.length;
      if (size > largestAnswer) return {};
      chunks.push(chunk);
    }
    return { ...(JSON.parse(Buffer.concat(chunks).toString()) as object) };
  } catch {
    return {};
  }
}

export async function post(
  url: string,
  request: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<Answer> {
  const { host } = new URL(url);
  // A redirect could lead the message, and the credential with it, to a host that nobody chose.
  const response = await fetch(url, { ...request, method: 'POST', redirect: 'manual' }).catch(
    (error: unknown) => {
      throw unreachable(host, error);
    },
  );
  const { status, ok: isAccepted } = response;
  const fields = await fieldsOf(response);
  if (status >= 300 && status < 400)
    throw new Undelivered(message('messaging', 'redirected', { host, status }), 'permanent');
  const isPassing = status >= 500 || status === 408 || status === 429;
  return { status, isAccepted, fields, nature: isPassing ? 'passing' : 'permanent' };
}
