import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import type { Management } from '#contract/hosting/desktop';
import { checkSettings, faulty } from './settings.ts';

let converted: { bytes: Buffer; json: string } | undefined;

/** macOS keeps these in a binary form. Its converter is a process, and so runs only after a change. */
function propertyListAsJson(bytes: Buffer, converter: string): string {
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
    // The web's standard decoding goes by the byte-order mark that Notepad and PowerShell put first.
    const bytes = readFileSync(file);
    const json = isPropertyList ? propertyListAsJson(bytes, converter) : legacyHookDecode(bytes);
    return checkSettings(origin, JSON.parse(json));
  } catch (error) {
    if (error instanceof SyntaxError) return faulty(origin, 'notJson');
    return faulty(origin, 'unreadable', (error as NodeJS.ErrnoException).code ?? 'plutil');
  }
}
