import type { ComponentProps, ReactNode } from 'react';
import { groups } from '#contract/people/groups';
import { useOperation } from '#renderer/core';
import { FilterChips, Stack } from '#renderer/ui';
import { GroupPicker } from './GroupPicker.tsx';

type GroupFieldProps = Omit<ComponentProps<typeof GroupPicker>, 'onPick'> & {
  value: string | null;
  onChange: (groupId: string | null) => void;
};

/** Holds one group, or none. The placeholder says what none means. */
export function GroupField({
  value: groupId,
  onChange,
  label,
  error,
  placeholder = '',
}: GroupFieldProps): ReactNode {
  const chosen = useOperation(groups.get, groupId ? { groupId } : null).data;
  return (
    <Stack gap={2}>
      <GroupPicker
        {...{ label, error }}
        placeholder={groupId ? '' : placeholder}
        onPick={(group) => onChange(group.groupId)}
      />
      <FilterChips
        chips={chosen ? [{ label: chosen.groupName, onRemove: () => onChange(null) }] : []}
      />
    </Stack>
  );
}
