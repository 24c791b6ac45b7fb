import { numberForms, wiegandFormat, type BadgeId } from '#contract/methods/badges';
import { line, z } from '#contract/platform/core';

export type ReaderFamily = 'pcsc' | 'omnikey' | 'pcprox' | 'serial' | 'keyboard' | 'simulated';

export type ReaderState =
  | 'ready'
  | 'cardPresent'
  /** A card was already there when the reader was found. It counts only after a lift. */
  | 'cardLeftOn'
  | 'unreadable'
  | 'disconnected';

export interface Reader {
  /** Stays the same when the reader is unplugged and plugged in again. */
  id: string;
  name: string;
  family: ReaderFamily;
  state: ReaderState;
  /** The driver's own words for a fault. */
  cause?: string | undefined;
}

/** What a reader gave, before its profile is applied. */
export interface Reading {
  /** The chip's serial number, in hex. */
  uid?: string | undefined;
  /** Access-control bits, first sent first. */
  bits?: string | undefined;
  /** How many bits the reader dropped from each end of `bits`. */
  stripped?: [leading: number, trailing: number] | undefined;
  /** What a keyboard-style reader typed. */
  text?: string | undefined;
  cardType?: string | undefined;
}

export const keptParts = ['all', 'last4', 'last3', 'first4'] as const;

/** How to turn one reader's readings into the stored form. */
export const readerProfileSchema = z.strictObject({
  /** For a reader that gives both a serial number and bits, `hex` chooses the serial number. */
  form: z.enum(['automatic', ...numberForms]),
  reversed: z.boolean(),
  keep: z.enum(keptParts),
  format: wiegandFormat.nullable(),
  /** Whether a number that holds a Wiegand format holds its parity bits too. */
  parityIncluded: z.boolean(),
});

export type ReaderProfile = z.infer<typeof readerProfileSchema>;

export const defaultProfile: ReaderProfile = {
  form: 'automatic',
  reversed: false,
  keep: 'all',
  format: null,
  parityIncluded: false,
};

export type TapProblem = 'random' | 'parity' | 'ambiguous' | 'malformed';

export type Interpretation =
  { badge: BadgeId; problem?: never } | { badge?: never; problem: TapProblem };

export type Tap = Interpretation & {
  readerId: string;
  reading: Reading;
  format: ReaderProfile['format'];
  at: string;
};

export const serialProtocols = ['twn4', 'rdm6300'] as const;

export const serialReaderSchema = z.strictObject({
  path: line(260).min(1),
  protocol: z.enum(serialProtocols),
});

export type SerialReader = z.infer<typeof serialReaderSchema>;

export const keyboardReaderId = 'keyboard';
