import { useState, type ReactNode } from 'react';
import { users, type User } from '#contract/people/users';
import { failureOf } from '#contract/platform/core';
import { t, useRows } from '#renderer/core';
import { SearchPicker } from '#renderer/ui';
import { UserLine } from './UserLine.tsx';

interface PersonPickerProps {
  label: string;
  onPick: (user: User) => void;
  error?: string | undefined;
  /** Otherwise it picks someone to change, so accounts above the operator's cannot be chosen. */
  isFilter?: boolean;
}

export function PersonPicker({
  label,
  onPick,
  error,
  isFilter = false,
}: PersonPickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = useRows(users.list, search || !isFilter ? { search, pageSize: 6 } : null);
  const people = found.data?.rows ?? [];
  return (
    <SearchPicker
      label={label}
      search={search}
      onSearch={setSearch}
      error={error}
      autoFocus={!isFilter}
      placeholder={isFilter ? t('users.anyone') : undefined}
      whenEmpty={found.error ? failureOf(found.error).message : t('table.noMatches')}
      options={people.map((user) => ({
        value: user.uniqueUserId,
        label: user.fullName,
        content: <UserLine user={user} />,
        isDisabled: !isFilter && !user.canManage,
      }))}
      onPick={(id) => people.filter(({ uniqueUserId }) => uniqueUserId === id).forEach(onPick)}
    />
  );
}
