import { line, message, z } from '#contract/platform/core';
import { webAddress } from './address.ts';

const selector = line(300).default('');

export const webSettings = z.strictObject({
  kind: z.literal('web'),
  /** The sign-in page. Credentials are filled in on its origin and no other. */
  url: webAddress,
  /** CSS selectors. Lanyard finds what is left empty by itself. */
  userNameSelector: selector,
  passwordSelector: selector,
  submitSelector: selector,
  submits: z.boolean().default(true),
});

export type WebSettings = z.output<typeof webSettings>;

export const rpaAction = z.enum(['open', 'fill', 'click', 'wait']);

export const rpaSource = z.enum(['userName', 'password', 'text']);

const rpaStep = z.strictObject({
  action: rpaAction,
  /** For `open`, a path on the application's origin. For the others, a CSS selector. */
  target: line(300),
  /** These two are for `fill`. */
  source: rpaSource.default('text'),
  text: line(1000).default(''),
});

export type RpaStep = z.output<typeof rpaStep>;

/** A browser reads `//host` and `/\host` as another site. */
const isPath = (target: string): boolean => /^\/(?![/\\])\S*$/.test(target);

export const rpaSettings = z.strictObject({
  kind: z.literal('rpa'),
  /** Opened before the first step. Every step runs on its origin. */
  url: webAddress,
  steps: z
    .array(rpaStep)
    .min(1)
    .max(30)
    .superRefine((steps, context) => {
      for (const [index, { action, target }] of steps.entries()) {
        const step = index + 1;
        if (action === 'open' && !isPath(target))
          context.addIssue(message('fields', 'stepPath', { step }));
        else if (!target) context.addIssue(message('fields', 'stepTarget', { step }));
      }
    }),
});

export type RpaSettings = z.output<typeof rpaSettings>;
