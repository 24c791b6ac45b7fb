import { tableOf } from './catalogue.ts';
import { isTranslated, message, type Details } from './messages.ts';

/** Every way to fail. */
export const errors = tableOf('errors');

export type ErrorName = keyof typeof errors;

/** A failure as plain data, which can cross HTTP and IPC. */
export interface Failure {
  error: ErrorName;
  message: string;
  /** Messages that belong beside inputs, by the input's dotted path. */
  fields?: Record<string, string>;
  details?: Details;
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

/** An expected failure, with a message fit to show. Any other error is a fault. */
export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function refusal(error: ErrorName, details: Details = {}, field?: string): Refusal {
  const text = message('errors', error, details);
  return new Refusal({
    error,
    message: text,
    details,
    ...(field && { fields: { [field]: text } }),
  });
}

export function invalidFields(fields: Record<string, string>): Refusal {
  const problems = Object.entries(fields)
    .map(([field, problem]) => (field ? `${field}: ${problem}` : problem))
    .join(' ');
  return new Refusal({ ...refusal('invalidInput', { problems }).failure, details: {}, fields });
}

export function isRefusal(error: unknown, ...names: ErrorName[]): error is Refusal {
  return error instanceof Refusal && (names.length === 0 || names.includes(error.failure.error));
}

/** A fault's own message may hold anything, so only a refusal's is passed on. */
export function failureOf(error: unknown): Failure {
  return (error instanceof Refusal ? error : refusal('unexpected')).failure;
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Refusal(result.failure);
  return result.value;
}

/** A failure from the service, which speaks English, in the language that this process speaks. */
export function translated(failure: Failure): Failure {
  if (!isTranslated('errors', failure.error)) return failure;
  const text = message('errors', failure.error, failure.details);
  const fields = Object.entries(failure.fields ?? {}).map(
    ([field, problem]) => [field, problem === failure.message ? text : problem] as const,
  );
  return { ...failure, message: text, fields: Object.fromEntries(fields) };
}
