/** 1234 is "12.34". It never passes through a fraction. */
export function decimalOf(cents: number): string {
  const digits = String(Math.abs(cents)).padStart(3, '0');
  return `${cents < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

export function formatDollars(cents: number): string {
  const grouped = decimalOf(Math.abs(cents)).replace(/\B(?=(\d{3})+\.)/g, ',');
  return `${cents < 0 ? '−' : ''}$${grouped}`;
}

/** Undefined for anything but dollars and whole cents. A comma only ever groups thousands. */
export function centsOf(text: string): number | undefined {
  const [, dollars, cents = ''] =
    /^\$?(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d{1,2}))?$/.exec(text.trim()) ?? [];
  return dollars ? Number(dollars.replaceAll(',', '') + cents.padEnd(2, '0')) : undefined;
}

/** MM/DD/YYYY, from YYYY-MM-DD. A day of billing is the same in every zone. */
export const formatDay = (day: string): string => day.replace(/^(\d+)-(\d+)-(\d+)$/, '$2/$3/$1');
