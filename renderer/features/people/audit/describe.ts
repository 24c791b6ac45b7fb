import { formatDay } from '#contract/hosting/billing';
import type { AuditRecord } from '#contract/people/audit';
import { formatNumber, formatTime, t, textOr } from '#renderer/core';
import { permissionName } from '#renderer/features/people/roles';

type Value = AuditRecord['detail'][string];

/** A name that this console has no words for is still shown, as `some name`. */
const spelledOut = (name: string): string =>
  name
    .replace(/([A-Z])/g, ' $1')
    .replace('.', ' ')
    .toLowerCase();

function shown(value: Value): string {
  if (typeof value === 'boolean') return t(value ? 'common.on' : 'common.off');
  if (typeof value === 'number') return formatNumber(value);
  return value === null || value === '' ? t('audit.nothing') : value;
}

const each = (list: string, name: (item: string) => string, joint: string): string =>
  list.split(',').map(name).join(joint);
const factorNames = (list: string): string =>
  each(list, (factor) => textOr(`factors.names.${factor}`, factor), ' + ');
const permissionNames = (list: string): string => each(list, permissionName, '; ');

const detailFormats: Record<string, ((text: string) => string) | undefined> = {
  until: formatTime,
  backupOf: formatTime,
  firstRecorded: formatTime,
  operation: spelledOut,
  job: spelledOut,
  link: spelledOut,
  ownerAccess: spelledOut,
  purpose: (purpose) => textOr(`audit.purposes.${purpose}`, purpose),
  part: (part) => textOr(`bio.parts.${part}`, part),
  destroyed: (reason) => textOr(`bio.reasons.${reason}`, reason),
  language: (code) => textOr(`messaging.templates.languages.${code}`, code),
  factor: factorNames,
  factors: factorNames,
  granted: permissionNames,
  withdrawn: permissionNames,
  seat: (seats) => each(seats, (seat) => textOr(`epcs.seats.${seat}`, seat), ' and '),
  change: eventName,
  waited: (kind) => textOr(`audit.waited.${kind}`, kind),
  awaiting: factorNames,
  photoId: (kind) => textOr(`epcs.photoIds.${kind}`, kind),
  suspended: (reason) => textOr(`signing.suspensions.${reason}`, reason),
  voided: (reason) => textOr(`epcs.voided.${reason}`, reason),
  paidBy: (type) => textOr(`audit.paidBy.${type}`, type),
  paidUntil: formatDay,
  denial: (reason) => textOr(`audit.reasons.${reason}`, spelledOut(reason)),
  alert: (kind) => textOr(`security.kinds.${kind}`, kind, { about: '…' }),
  endedBy: (cause) => textOr(`audit.endedBy.${cause}`, cause),
  verifiedBy: (method) => textOr(`verification.methods.${method}`, method),
};

export function eventName(event: string): string {
  return textOr(`audit.events.${event}`, spelledOut(event));
}

export function describeEvent({ event, outcome }: AuditRecord): string {
  return outcome === 'failure'
    ? textOr(`audit.attempts.${event}`, eventName(event))
    : eventName(event);
}

export function describeReason({ reason, detail }: AuditRecord): string | null {
  if (!reason) return null;
  const general = textOr(`audit.reasons.${reason}`, spelledOut(reason));
  return textOr(
    `audit.reasonsByFactor.${reason}.${String(detail.factor ?? detail.factors)}`,
    general,
  );
}

export function describeDetails({ detail }: AuditRecord): string[] {
  // These are there for programs that read the log, and for the authentication log.
  return Object.entries(detail)
    .filter(([name]) => name in detailFormats || !(name.endsWith('Id') || name === 'userAgent'))
    .map(([name, value]) =>
      textOr(`audit.details.${name}`, `${spelledOut(name)}: {{value}}`, {
        value: detailFormats[name]?.(shown(value)) ?? shown(value),
      }),
    );
}

export function describeChanges({
  changes,
}: Pick<AuditRecord, 'changes'>): { field: string; before: string; after: string }[] {
  return Object.entries(changes).map(([name, { before, after }]) => ({
    field: ['users', 'settings', 'branding', 'epcs', 'directories', 'billing'].reduceRight(
      (fallback, section) => textOr(`${section}.fields.${name.replace('password.', '')}`, fallback),
      spelledOut(name),
    ),
    before: shown(before),
    after: shown(after),
  }));
}

const longestSummary = 160;

export function describeParticulars(record: AuditRecord, longest = longestSummary): string {
  const changes = describeChanges(record).map((change) => t('audit.change', change));
  const text = [describeReason(record), ...changes, ...describeDetails(record)]
    .filter(Boolean)
    .join(' · ');
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
