import {
  asPlainNumber,
  badgeFromBits,
  badgeFromHex,
  badgeFromWritten,
  evidentForm,
  formatOfLength,
  frameWiegand,
  hexFromNumber,
  hexOf,
  isRandomUid,
  parseFacilityCard,
  reverseBytes,
  toHex,
  wiegandFieldsOf,
  wiegandLength,
  withParity,
  type BadgeId,
} from '#contract/methods/badges';
import type { Interpretation, ReaderProfile, Reading } from './reader.ts';

/** Turns what one reader gave into the id that every desk stores. */
export function interpret(reading: Reading, profile: ReaderProfile): Interpretation {
  const { uid, bits, text } = reading;
  if (bits && !(uid && profile.form === 'hex'))
    return interpretBits(bits, reading.stripped ?? [0, 0], profile);
  if (uid) return interpretUid(uid, profile);
  return interpretText(text ?? '', profile);
}

const isReshaped = ({ reversed, keep }: ReaderProfile): boolean => reversed || keep !== 'all';

/** Where the order of the bytes is in doubt, it is the two taps of an enrolment that catch a random id. */
function interpretUid(uid: string, profile: ReaderProfile): Interpretation {
  const raw = badgeFromHex(uid);
  if (isRandomUid(raw) && !profile.reversed) return { problem: 'random' };
  return isReshaped(profile) || profile.format ? interpretBytes(uid, profile) : { badge: raw };
}

function interpretBits(
  bits: string,
  [leading, trailing]: [number, number],
  profile: ReaderProfile,
): Interpretation {
  const whole = '0'.repeat(leading) + bits + '0'.repeat(trailing);
  const format = formatOfLength(whole.length, profile.format);
  if (bits.length < 16 || !bits.includes('1')) return { problem: 'malformed' };

  if (isReshaped(profile)) {
    const data = format ? whole.slice(1, -1) : bits;
    return interpretBytes(
      toHex(BigInt(`0b${data}`), Math.max(4, Math.ceil(data.length / 8))),
      profile,
    );
  }
  if (!format) return { badge: badgeFromBits(bits) };

  const restored = withParity(format, whole);
  if (restored.slice(leading, leading + bits.length) === bits)
    return { badge: badgeFromBits(restored) };

  // Sites have private formats of the same lengths, so bad parity is a fault only in a chosen one.
  return format === profile.format ? { problem: 'parity' } : { badge: badgeFromBits(bits) };
}

function interpretText(text: string, profile: ReaderProfile): Interpretation {
  const form = profile.form === 'automatic' ? evidentForm(text) : profile.form;
  if (!form) return { problem: 'ambiguous' };

  if (profile.form === 'facilityCard' && !profile.format) {
    // With no format, the two parts are just the top byte and the low two bytes of a tag's number.
    const fields = parseFacilityCard(text);
    const hex =
      fields && fields.card >> 16n === 0n && hexFromNumber((fields.facility << 16n) | fields.card);
    return hex ? interpretBytes(hex, profile) : { problem: 'malformed' };
  }

  const padded = form === 'hex' && profile.format && text.length % 2 ? `0${text}` : text;
  const badge = badgeFromWritten(padded, form, profile.format);
  if (!badge) return { problem: 'malformed' };
  if (form === 'facilityCard') return { badge };

  // Decimal is how 125 kHz tags are typed, and theirs may start with 08 like any other byte.
  return (form === 'hex' ? interpretUid : interpretBytes)(hexOf(badge), profile);
}

function interpretBytes(
  hex: string,
  { reversed, keep, format, parityIncluded }: ReaderProfile,
): Interpretation {
  const ordered = reversed ? reverseBytes(hex) : hex;
  const kept = {
    all: ordered,
    first4: ordered.slice(0, 8),
    last4: ordered.slice(-8),
    last3: `00${ordered.slice(-6)}`,
  }[keep];
  const value = BigInt(`0x${kept}`);
  if (value === 0n) return { problem: 'malformed' };
  if (!format) return { badge: asPlainNumber(badgeFromHex(kept)) };
  if (!parityIncluded) return { badge: badgeFromBits(frameWiegand(format, value)) };

  const length = wiegandLength(format);
  const badge: BadgeId = badgeFromBits(
    BigInt.asUintN(length, value).toString(2).padStart(length, '0'),
  );
  return wiegandFieldsOf(badge, format) ? { badge } : { problem: 'parity' };
}
