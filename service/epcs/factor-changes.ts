import type { AuditEntry, WriteContext } from '#service/platform/core';

export const factorOf = ({ event, detail }: AuditEntry) =>
  event === 'passwordReset' || event === 'passwordChanged' ? 'password' : detail?.factor;

/**
 * Whoever sets a secret may know it. Only a change by someone who gave the old one leaves it as
 * trusted as it was, or an open session and the token would be enough to come by both factors.
 */
export function isChangeOfOwnSecret({ actor }: WriteContext, record: AuditEntry): boolean {
  const { event, subject, detail } = record;
  const isOwn = record.actor?.id === subject?.id && !detail?.link;
  // With no session, it is an expired secret that is replaced in the course of a sign-in.
  return (
    isOwn &&
    (event === 'passwordChanged' ||
      (detail?.factor === 'pin' && (!actor.sessionId || detail.gaveOld === true)))
  );
}
