import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import type { Management } from '#contract/hosting/desktop';
import { checkSettings, faulty } from './settings.ts';

/** Notepad and PowerShell put a byte-order mark first, which the decoder drops. */
function readText(file: string): string {
  const bytes = readFileSync(file);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(
    bytes,
  );
}

let converted: { bytes: Buffer; json: string } | undefined;

/** macOS keeps these in a binary form. Its converter is a process, and so runs only after a change. */
function readPropertyList(file: string, converter: string): string {
  const bytes = readFileSync(file);
  if (!converted?.bytes.equals(bytes)) {
    const options = { input: bytes, encoding: 'utf8', timeout: 5000, stdio: 'pipe' } as const;
    converted = {
      bytes,
      json: execFileSync(converter, ['-convert', 'json', '-o', '-', '-'], options),
    };
  }
  return converted.json;
}

/** Reads a JSON file, or the property list of a configuration profile. Null if there is none. */
export function readManagedFile(
  file: string,
  { administratorId = 0, converter = '/usr/bin/plutil' } = {},
): Management | null {
  const isPropertyList = file.endsWith('.plist');
  const origin = { source: isPropertyList ? 'preferences' : 'file', place: file } as const;
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found) return null;
    // Windows has no owner to check here, and keeps others out of the folder itself.
    if (process.platform !== 'win32' && found.uid !== administratorId)
      return faulty(origin, 'owner');
    if (process.platform !== 'win32' && (found.mode & 0o022) !== 0)
      return faulty(origin, 'writable');
    const json = isPropertyList ? readPropertyList(file, converter) : readText(file);
    return checkSettings(origin, JSON.parse(json));
  } catch (error) {
    if (error instanceof SyntaxError) return faulty(origin, 'notJson');
    return faulty(origin, 'unreadable', (error as NodeJS.ErrnoException).code ?? 'plutil');
  }
}
