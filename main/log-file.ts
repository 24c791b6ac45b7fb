import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';

const largestLog = 5 * 1024 * 1024;
const keptLines = 12;

/** A log in the profile, with one older file kept beside it. */
export class LogFile {
  readonly #file: string;
  #recent = '';

  constructor(profileFolder: string, name: string) {
    this.#file = path.join(profileFolder, 'logs', `${name}.log`);
  }

  append(text: string): void {
    this.#recent = (this.#recent + text).slice(-4000);
    try {
      const size = statSync(this.#file, { throwIfNoEntry: false })?.size;
      if (size === undefined) mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      else if (size > largestLog) renameSync(this.#file, `${this.#file}.old`);
      appendFileSync(this.#file, text, { mode: 0o600 });
    } catch {
      // A full disk must not stop the desk, and the last lines are still in memory.
    }
  }

  note(facts: object): void {
    this.append(`${JSON.stringify({ time: Date.now(), ...facts })}\n`);
  }

  fault(error: unknown): void {
    this.note({ stack: error instanceof Error ? error.stack : String(error) });
  }

  get lastLines(): string[] {
    return this.#recent.split('\n').filter(Boolean).slice(-keptLines);
  }
}
