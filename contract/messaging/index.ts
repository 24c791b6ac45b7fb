import { operations } from '../core/index.ts';

export const messaging = operations('messaging', {});

export type Channel = 'email' | 'sms' | 'call';

/** Each kind of message, and the values that its sender gives. `name` and `company` are added to all. */
export interface TemplateValues {
  code: { code: string; minutes: number };
  /** By mail there is no code. */
  enrolment: { link: string; code?: string; minutes: number };
  invitation: { link: string; userName: string; days: number };
  resetPassword: { link: string; minutes: number };
  resetPin: { link: string; minutes: number };
  verifyEmail: { link: string; hours: number };
  factorAdded: { factor: string };
  factorRemoved: { factor: string };
}
