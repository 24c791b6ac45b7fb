import { errors, type ErrorName, type Result } from './errors.ts';
import type { Details } from './messages.ts';
import { z } from './validation.ts';

export const envelopeSchema = z.object({
  response_code: z.literal([0, 1]),
  response_subcode: z.int(),
  response_text: z.string(),
  response_data: z.string(),
  error: z.string().optional(),
  fields: z.record(z.string(), z.string()).optional(),
});

export type Envelope = z.infer<typeof envelopeSchema>;

export function writeEnvelope(result: Result<unknown>): { status: number; body: Envelope } {
  if (result.ok) {
    const response_data = JSON.stringify(result.value);
    return {
      status: 200,
      body: { response_code: 1, response_subcode: 0, response_text: 'Success', response_data },
    };
  }
  const { error, message, fields, details } = result.failure;
  const [status, subcode] = errors[error];
  return {
    status,
    body: {
      response_code: 0,
      response_subcode: subcode,
      response_text: message,
      response_data: JSON.stringify(details ?? {}),
      error,
      fields,
    },
  };
}

/** Returns null for text that is no envelope, such as a proxy's error page. */
export function readEnvelope(text: string): Result<unknown> | null {
  try {
    const envelope = envelopeSchema.parse(JSON.parse(text));
    const data: unknown = JSON.parse(envelope.response_data);
    if (envelope.response_code === 1) return { ok: true, value: data };

    // A newer service may know errors that this side does not. Its message is still shown.
    const name = envelope.error ?? '';
    const error = Object.hasOwn(errors, name) ? (name as ErrorName) : 'unexpected';
    const details = data as Details;
    return {
      ok: false,
      failure: { error, message: envelope.response_text, fields: envelope.fields, details },
    };
  } catch {
    return null;
  }
}
