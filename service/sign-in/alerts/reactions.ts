// The limits on guessing stand below this feature, and say what they have done in the audit log.
import type { CompanyAlertKind } from '#contract/sign-in/alerts';
import { findUser } from '#service/people/users';
import type { Reaction, Reactions } from '#service/platform/core';
import { pausesOf } from '#service/sign-in/flow';
import { closeAlert, isAlertOpen, raiseAlert, storeAlert } from './alerts.ts';

const raising =
  (kind: CompanyAlertKind): Reaction =>
  (context, { subject }) =>
    raiseAlert(context, { kind, about: subject?.name ?? '' });

/** The record of the pause has rung the bell already. */
const noteGuessing: Reaction = async (context, { subject, detail }) => {
  if (!subject || !detail?.paused) return;
  const user = await findUser(context, subject.id);
  const alert = { kind: 'guessing', user, about: String(detail.paused) } as const;
  if (!(await isAlertOpen(context, alert))) await storeAlert(context, alert);
};

/** A reset that leaves no pause has dealt with the guessing. */
const closeGuessing: Reaction = async (context, { subject }) => {
  const user = await findUser(context, subject?.id ?? '');
  if ((await pausesOf(context, user)).length === 0)
    await closeAlert(context, { kind: 'guessing', user });
};

export const alertReactions: Reactions = {
  accountLocked: [noteGuessing],
  passwordReset: [closeGuessing],
  addressSlowed: [raising('spraying')],
  unknownBadgesTapped: [raising('unknownBadges')],
  callsLimited: [raising('callsLimited')],
};
