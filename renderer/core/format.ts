import { isDay } from '#contract/platform/core';

const formats: Partial<Record<'date' | 'minute' | 'second', Intl.DateTimeFormat>> = {};

const day = { year: 'numeric', month: '2-digit', day: '2-digit' } as const;
const minute = { ...day, hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
const options = { date: day, minute, second: { ...minute, second: '2-digit' } } as const;

/** Local time, with its zone wherever a time of day shows. */
export function formatTime(iso: string, precision: keyof typeof options = 'minute'): string {
  formats[precision] ??= new Intl.DateTimeFormat('en-US', options[precision]);
  // A date alone is the same day in every zone.
  return formats[precision].format(new Date(isDay(iso) ? `${iso}T12:00` : iso)).replace(',', '');
}

export function formatPhone(e164: string): string {
  return e164.replace(/^\+1(\d{3})(\d{3})(\d{4})$/, '+1 $1 $2 $3');
}

/** For news, in the language of the screen. */
export function formatLongTime(iso: string): string {
  const { lang } = document.documentElement;
  const long = { ...minute, day: 'numeric', month: 'long', hour12: true } as const;
  return new Date(iso).toLocaleString(lang === 'en' ? 'en-GB' : lang, long);
}

export const formatNumber = (value: number): string => value.toLocaleString('en-US');

const sizeUnits = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.max(Math.floor(Math.log10(bytes) / 3), 1), sizeUnits.length);
  const style = { style: 'unit', unit: sizeUnits[step - 1], maximumSignificantDigits: 3 } as const;
  return (bytes / 1000 ** step).toLocaleString('en-US', style);
}

/** As a date field takes it, which is how Sweden writes dates. */
export const dayIn = (timeZone: string, time: string | number = Date.now()): string =>
  new Date(time).toLocaleDateString('sv', { timeZone });
