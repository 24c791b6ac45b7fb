import { InvalidArgumentError } from 'commander';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { isRefusal } from '#contract/platform/core';

export interface OutputOptions {
  json?: boolean;
}

export const jsonFlag = ['--json', 'print JSON'] as const;

export function report({ json }: OutputOptions, data: unknown, forPeople: string): void {
  process.stdout.write(`${json ? JSON.stringify(data) : forPeople}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** One line. `flags` gives the option that each of an operation's fields came from. */
export function explain(error: unknown, flags: Record<string, string> = {}): string {
  if (!isRefusal(error))
    return (error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, ' ');
  const { error: name, message, fields = {} } = error.failure;
  if (name === 'companyNeeded')
    return 'This service holds several companies: choose one with --company HOST.';
  if (name !== 'invalidInput') return message;
  return Object.entries(fields)
    .map(([field, problem]) => `${flags[field] ?? field}: ${problem}`)
    .join(' ');
}

export function wholeNumber(minimum: number, maximum: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= minimum && Number(value) <= maximum)
      return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
  };
}

/** With no output to write to, readline shows nothing of what is typed. */
async function askUnseen(prompts: string[]): Promise<string[]> {
  using reader = createInterface({ input: process.stdin, terminal: true });
  const lines = reader[Symbol.asyncIterator]();
  const answers = [];
  for (const prompt of prompts) {
    warn(prompt);
    const line = await lines.next();
    if (line.done) throw new Error('No password was given.');
    answers.push(line.value);
  }
  return answers;
}

/** Drops only the line end that `echo` adds. A password is otherwise never altered. */
export async function readPassword({ isNew = false } = {}): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, '');
  const [password = '', again = password] = await askUnseen([
    'Type the password, and press Enter. It is not shown.',
    ...(isNew ? ['Type it again.'] : []),
  ]);
  if (again !== password) throw new Error('The two passwords do not match.');
  return password;
}
