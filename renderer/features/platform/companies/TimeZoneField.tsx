import { useState, type ReactNode } from 'react';
import { localTimeZone } from '#contract/platform/core';
import { SelectField, type FieldProps } from '#renderer/ui';

/** This computer's own comes first, since it is nearly always the one. */
export function TimeZoneField(field: FieldProps<string> & { placeholder?: string }): ReactNode {
  const [options] = useState(() =>
    [...new Set([localTimeZone(), field.value, 'UTC', ...Intl.supportedValuesOf('timeZone')])]
      .filter(Boolean)
      .map((value) => ({ value, label: value.replaceAll('_', ' ') })),
  );
  return <SelectField {...field} options={options} />;
}
