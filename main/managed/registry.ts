import { createRequire } from 'node:module';
import type * as NativeRegistry from 'native-reg';
import type { Management } from '#contract/hosting/desktop';
import { checkSettings, faulty, settingNames } from './settings.ts';

export const policyKey = 'SOFTWARE\\Policies\\Lanyard';

/** An addon, since a common Group Policy forbids reg.exe, and its output loses accents. */
const loadAddon = (): typeof NativeRegistry =>
  createRequire(import.meta.url)('native-reg') as typeof NativeRegistry;

/** The registry has numbers for flags, and ends a list with a blank line. */
function asJson(value: NativeRegistry.ParsedValue | null): unknown {
  if (value === 0 || value === 1) return value === 1;
  return Array.isArray(value) ? value.filter(Boolean) : value;
}

/** The machine's part alone, which only an administrator can write. Null if it holds no value. */
export function readRegistry(load = loadAddon): Management | null {
  const origin = { source: 'registry', place: `HKLM\\${policyKey}` } as const;
  try {
    const registry = load();
    const key = registry.openKey(registry.HKLM, policyKey, registry.Access.READ);
    if (!key) return null;
    try {
      const values = registry
        .enumValueNames(key)
        .map((name) => [
          settingNames.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name,
          asJson(registry.queryValue(key, name)),
        ]);
      return values.length > 0 ? checkSettings(origin, Object.fromEntries(values)) : null;
    } finally {
      registry.closeKey(key);
    }
  } catch (error) {
    return faulty(origin, 'unreadable', String(error).split('\n')[0]);
  }
}
