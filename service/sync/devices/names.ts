// What makes two records of a device the same device.
import type { DevicePlatform } from '#contract/sync/devices';
import { caselessKey } from '#service/people/users';

/** `ICU-01`, `icu-01.hospital.org` and `HOSPITAL\ICU-01$` are one computer. An address is kept whole. */
export function nameKeyOf(name: string): string {
  const key = caselessKey(name).trim();
  const [, host] =
    /^(?:[\w.-]+\\)?([\w-]*[a-z][\w-]*)(?:\$|(?:\.[a-z][\w-]*)+\.?)?$/.exec(key) ?? [];
  return host ?? key;
}

/** What firmware gives when its maker set no serial number. */
const placeholders =
  /^(0*|x+|na|none|null|unknown|notspecified|notapplicable|defaultstring|systemserialnumber|tobefilledbyoem|0?123456789)$/;

export function serialKeyOf(serial: string | null | undefined): string | null {
  const key = caselessKey(serial ?? '').replace(/[^\p{L}\p{N}]/gu, '');
  return placeholders.test(key) ? null : key;
}

const platformPatterns: [DevicePlatform, RegExp][] = [
  ['android', /android/i],
  ['ios', /\b(ios|ipados|iphone|ipad)/i],
  ['mac', /\b(mac|os ?x|darwin)/i],
  ['windows', /\bwin/i],
  ['linux', /linux|ubuntu|debian|red ?hat|rhel|fedora|suse/i],
];

export function platformOf(system: string | null | undefined): DevicePlatform {
  return platformPatterns.find(([, pattern]) => pattern.test(system ?? ''))?.[0] ?? 'other';
}

export const isMobile = (platform: DevicePlatform | undefined): boolean =>
  platform === 'ios' || platform === 'android';
