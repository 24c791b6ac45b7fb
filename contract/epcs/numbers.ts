// The check digits of the numbers that name a prescriber.

/** Luhn, behind the prefix that marks a US health identifier. */
export function isNpi(text: string): boolean {
  if (!/^\d{10}$/.test(text)) return false;
  const fromTheRight = Array.from(`80840${text}`, Number).reverse();
  const weighted = fromTheRight.map((digit, place) => digit * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

export function isDeaNumber(text: string): boolean {
  if (!/^[A-Z][A-Z9]\d{7}$/.test(text)) return false;
  const digits = Array.from(text.slice(2), Number);
  const sum = digits
    .slice(0, 6)
    .reduce((total, digit, place) => total + digit * (1 + (place % 2)), 0);
  return sum % 10 === digits[6];
}

/** A resident prescribes under an institution's number, with a suffix of their own. */
export function splitDeaNumber(written: string): { deaNumber: string; suffix: string | null } {
  const plain = written.toUpperCase().replace(/\s/g, '');
  const [, start = plain, digits = '', suffix] =
    /^(..)-?(\d{7})(?:\p{Pd}(.+))?$/u.exec(plain) ?? [];
  return { deaNumber: start + digits, suffix: suffix ?? null };
}

export function joinDeaNumber({
  deaNumber,
  suffix,
}: {
  deaNumber: string;
  suffix: string | null;
}): string {
  return suffix ? `${deaNumber}-${suffix}` : deaNumber;
}

/** Both happen to real registrants, who marry or are of a rare kind, so neither is refused. */
export function oddityOf(
  deaNumber: string,
  lastName: string,
): 'unusualType' | 'otherInitial' | null {
  if (!'ABFGM'.includes(deaNumber.charAt(0))) return 'unusualType';
  const initial = lastName.normalize('NFD').charAt(0).toUpperCase();
  return ['9', initial].includes(deaNumber.charAt(1)) || !initial ? null : 'otherInitial';
}
