import { useState, type ReactNode } from 'react';
import { groups, type Group } from '#contract/people/groups';
import { failureOf } from '#contract/platform/core';
import { t, useRows } from '#renderer/core';
import { SearchPicker } from '#renderer/ui';

interface GroupPickerProps {
  label: string;
  onPick: (group: Group) => void;
  error?: string | undefined;
  placeholder?: string;
  autoFocus?: boolean;
}

export function GroupPicker({ onPick, autoFocus = false, ...field }: GroupPickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = useRows(groups.list, { search, pageSize: 8 });
  const rows = found.data?.rows ?? [];
  return (
    <SearchPicker
      {...field}
      autoFocus={autoFocus}
      search={search}
      onSearch={setSearch}
      whenEmpty={found.error ? failureOf(found.error).message : t('table.noMatches')}
      options={rows.map(({ groupId, groupName }) => ({ value: groupId, label: groupName }))}
      onPick={(id) => rows.filter(({ groupId }) => groupId === id).forEach((row) => onPick(row))}
    />
  );
}
