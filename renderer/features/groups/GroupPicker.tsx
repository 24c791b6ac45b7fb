import { useState, type ReactNode } from 'react';
import { failureOf } from '../../../contract/core/index.ts';
import { groups, type Group } from '../../../contract/groups/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { SearchPicker } from '../../ui/index.ts';

interface GroupPickerProps {
  label: string;
  onPick: (group: Group) => void;
  error?: string | undefined;
  placeholder?: string;
  autoFocus?: boolean;
}

export function GroupPicker({ onPick, autoFocus = false, ...field }: GroupPickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = useOperation(groups.list, { search, pageSize: 8 }, { keepPrevious: true });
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
