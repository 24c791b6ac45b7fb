import { z } from '#contract/platform/core';

export const biometricKind = z.enum(['face', 'palm']);

export type BiometricKind = z.infer<typeof biometricKind>;

/** What one template is of. */
export const bodyPart = z.enum(['face', 'leftPalm', 'rightPalm']);

export type BodyPart = z.infer<typeof bodyPart>;

export const kindOf = (part: BodyPart): BiometricKind => (part === 'face' ? 'face' : 'palm');

export const partsOf = (kind: BiometricKind): BodyPart[] =>
  bodyPart.options.filter((part) => kindOf(part) === kind);

/** To the person's own left or right. */
export const headTurn = z.enum(['left', 'right']);

export type HeadTurn = z.infer<typeof headTurn>;
