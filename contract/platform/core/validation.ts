import * as z from 'zod';
import { invalidFields } from './errors.ts';
import { message } from './messages.ts';

export { z };

// The window's content security policy forbids the generated code that zod would otherwise use.
z.config({ jitless: 'document' in globalThis, customError: describeIssue });

function describeIssue(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined || issue.input === null) return message('fields', 'required');
      if (issue.expected === 'number' || issue.expected === 'int')
        return message('fields', 'number');
      return message('fields', 'wrongType', { expected: issue.expected });
    case 'too_big': {
      const key =
        issue.origin === 'string' ? 'tooLong' : issue.origin === 'array' ? 'tooMany' : 'tooHigh';
      return message('fields', key, { maximum: Number(issue.maximum) });
    }
    case 'too_small': {
      const minimum = Number(issue.minimum);
      if (issue.origin !== 'string' && issue.origin !== 'array')
        return message('fields', 'tooLow', { minimum });
      return message('fields', minimum === 1 ? 'required' : 'tooShort', { minimum });
    }
    case 'invalid_value':
      return message('fields', 'oneOf', { values: issue.values.join(', ') });
    default:
      return message('fields', 'invalid');
  }
}

/** The first problem with each field, by its dotted path. */
export function fieldProblems(error: z.ZodError): Record<string, string> {
  const problems = new Map<string, string>();
  for (const issue of error.issues) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys.slice(0, 10)) {
        problems.set([...issue.path, key.slice(0, 64)].join('.'), message('fields', 'undeclared'));
      }
    } else if (!problems.has(issue.path.join('.'))) {
      problems.set(issue.path.join('.'), issue.message);
    }
  }
  return Object.fromEntries(problems);
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw invalidFields(fieldProblems(parsed.error));
  return parsed.data;
}
