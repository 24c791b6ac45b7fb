import { z } from '#contract/platform/core';
import { factorName } from './traits.ts';

export const signInFlowMinutes = 2;
export const enrolmentFlowMinutes = 10;
export const sentCodeMinutes = 5;
export const resendSeconds = 60;
export const pushSeconds = 78;

/** What a person gives for a factor, unaltered: a password, a code, or a badge's id. */
export const factorAnswer = z.string().min(1).max(1024);

/** Codes are often pasted or read out in groups. */
export const withoutSpaces = (code: string): string => code.replace(/\s/g, '');

/** Tells a screen how to ask for a factor. */
export const challengeSchema = z.object({
  factor: factorName,
  /**
   * `sentCode` needs a prompt first. So do `approval`, `camera` and `station`, whose answer is the
   * prompt's id once it has been approved.
   */
  input: z.enum([
    'text',
    'digits',
    'tap',
    'code',
    'sentCode',
    'approval',
    'browser',
    'provider',
    'camera',
    'station',
  ]),
  /** Which device or address is meant, with most of it hidden. */
  hint: z.string().optional(),
});

export type Challenge = z.infer<typeof challengeSchema>;

/** A code or a push that has been sent. */
export const promptSchema = z.object({
  promptId: z.string(),
  /** Seconds. */
  expiresIn: z.int(),
  /** What the person must type: on their phone for a visual push, or at a station for a capture. */
  number: z.string().optional(),
});

export type Prompt = z.infer<typeof promptSchema>;

export const promptState = z.enum(['waiting', 'approved', 'denied', 'expired']);

export type PromptState = z.infer<typeof promptState>;
