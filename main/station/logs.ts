import { readFile } from 'node:fs/promises';
import path from 'node:path';

const logNames = ['console', 'readers', 'capture', 'service'];

/** Of each, so that all four fit in one report. */
const keptCharacters = 240_000;

/** The end of each of the profile's logs, under its name. No other file is ever read. */
export async function collectLogs(profileFolder: string): Promise<string[]> {
  const sections: string[] = [];
  for (const name of logNames) {
    const file = path.join(profileFolder, 'logs', `${name}.log`);
    const text = await readFile(file, 'utf8').catch(() => '');
    const start =
      text.length > keptCharacters ? text.indexOf('\n', text.length - keptCharacters) + 1 : 0;
    if (text) sections.push(`===== ${name}.log =====\n${text.slice(start).slice(-keptCharacters)}`);
  }
  return sections;
}
