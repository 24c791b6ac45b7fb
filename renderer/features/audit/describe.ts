import type { AuditRecord } from '../../../contract/audit/index.ts';
import { formatTime, t, textOr } from '../../core/index.ts';

type Value = AuditRecord['detail'][string];

/** A name that this console has no words for is still shown, as `some name`. */
const spelledOut = (name: string): string =>
  name
    .replace(/([A-Z])/g, ' $1')
    .replace('.', ' ')
    .toLowerCase();

function shown(value: Value): string {
  if (typeof value === 'boolean') return t(value ? 'common.on' : 'common.off');
  return value === null || value === '' ? t('audit.nothing') : String(value);
}

function describeDetail(name: string, value: Value): string {
  let text = shown(value);
  if (name === 'until') text = formatTime(text);
  if (name === 'operation') text = spelledOut(text);
  if (name === 'factor' || name === 'factors') {
    text = text
      .split(',')
      .map((factor) => textOr(`factors.names.${factor}`, factor))
      .join(' + ');
  }
  return textOr(`audit.details.${name}`, `${spelledOut(name)}: {{value}}`, { value: text });
}

export function describeEvent({ event, outcome }: AuditRecord): string {
  const title = textOr(`audit.events.${event}`, spelledOut(event));
  return outcome === 'failure' ? textOr(`audit.attempts.${event}`, title) : title;
}

export function describeParticulars({ reason, detail, changes }: AuditRecord): string {
  const changed = Object.entries(changes).map(([name, { before, after }]) => {
    const field = textOr(
      `users.fields.${name}`,
      textOr(`settings.fields.${name.replace('password.', '')}`, spelledOut(name)),
    );
    return t('audit.change', { field, before: shown(before), after: shown(after) });
  });
  // Ids are there for programs that read the log.
  const details = Object.entries(detail)
    .filter(([name]) => !name.endsWith('Id'))
    .map(([name, value]) => describeDetail(name, value));
  return [reason && textOr(`audit.reasons.${reason}`, spelledOut(reason)), ...details, ...changed]
    .filter(Boolean)
    .join(' · ');
}
