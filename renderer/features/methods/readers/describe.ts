import type { ReaderProfile, Reading } from '#contract/methods/readers';
import { t } from '#renderer/core';

export function describeReading({ uid, bits, text }: Reading): string {
  return [text, uid, bits].filter(Boolean).join(' · ');
}

export function formatName(format: ReaderProfile['format']): string {
  return format && typeof format === 'object'
    ? format.name
    : t(`readers.formats.${format ?? 'none'}`);
}

export function describeProfile({ form, reversed, keep, format }: ReaderProfile): string {
  const parts = [
    form !== 'automatic' && t(`readers.forms.${form}`),
    reversed && t('readers.profile.reversed'),
    keep !== 'all' && t(`readers.keep.${keep}`),
    format && formatName(format),
  ];
  return parts.filter(Boolean).join(' · ') || t('readers.profile.asRead');
}
