import {
  evidentForm,
  hexOf,
  numberForms,
  parseDecimal,
  parseFacilityCard,
  parseHex,
  sameBadge,
  valueOf,
  wiegandFieldsOf,
  wiegandFormatNames,
  wiegandLength,
  type BadgeId,
  type CustomLayout,
} from '#contract/methods/badges';
import { interpret } from './interpret.ts';
import { keptParts, type ReaderProfile, type Reading } from './reader.ts';

export interface Calibration {
  profile: ReaderProfile;
  badge: BadgeId;
}

function formsFor({ text, uid, bits }: Reading): ReaderProfile['form'][] {
  if (text === undefined) return uid && bits ? ['automatic', 'hex'] : ['automatic'];
  const evident = evidentForm(text);
  return [...numberForms].sort((a, b) => Number(b === evident) - Number(a === evident));
}

/** Every id that some profile makes of a reading, those that change it least coming first. */
function candidates(reading: Reading, ownLayouts: CustomLayout[]): Calibration[] {
  const framings = [
    { format: null, parityIncluded: false },
    ...[false, true].flatMap((parityIncluded) =>
      [...wiegandFormatNames, ...ownLayouts].map((format) => ({ format, parityIncluded })),
    ),
  ];
  const profiles = keptParts.flatMap((keep) =>
    [false, true].flatMap((reversed) =>
      framings.flatMap((framing) =>
        formsFor(reading).map((form) => ({ form, reversed, keep, ...framing })),
      ),
    ),
  );
  return profiles.flatMap((profile) => {
    const { badge } = interpret(reading, profile);
    const formatApplies = !profile.format || badge?.bitCount === wiegandLength(profile.format);
    return badge && formatApplies ? [{ profile, badge }] : [];
  });
}

function isPrintedAs({ profile, badge }: Calibration, printed: string): boolean {
  const pair = parseFacilityCard(printed);
  const decimal = parseDecimal(printed);
  if (!profile.format) return parseHex(printed) === hexOf(badge) || decimal === valueOf(badge);

  const fields = wiegandFieldsOf(badge, profile.format);
  return (
    fields !== undefined &&
    (pair
      ? pair.facility === fields.facility && pair.card === fields.card
      : decimal === fields.card)
  );
}

/**
 * Works out the profile under which a reading is the number printed on the badge. Desks that are
 * calibrated with the same print then agree. Gives none when the number is not in the reading, and
 * two when the digits could be hex or decimal.
 */
export function calibrate(
  reading: Reading,
  printed: string,
  ownLayouts: CustomLayout[] = [],
): Calibration[] {
  const fitting = candidates(reading, ownLayouts).filter((candidate) =>
    isPrintedAs(candidate, printed),
  );

  // A long number can also pass for the card field of a wide format. The plain reading is likelier.
  const plain = reading.bits ? [] : fitting.filter(({ profile }) => !profile.format);
  const [best, ...others] = plain.length > 0 ? plain : fitting;
  if (!best) return [];
  if (reading.text === undefined || evidentForm(reading.text)) return [best];

  const rival = others.find(
    ({ profile }) => profile.form !== best.profile.form && profile.keep === best.profile.keep,
  );
  return rival ? [best, rival] : [best];
}

/** The profile under which a reading is a badge that another desk has enrolled, if there is one. */
export function calibrateTo(
  reading: Reading,
  enrolled: BadgeId,
  ownLayouts: CustomLayout[] = [],
): Calibration | undefined {
  return candidates(reading, ownLayouts).find(({ badge }) => sameBadge(badge, enrolled));
}
