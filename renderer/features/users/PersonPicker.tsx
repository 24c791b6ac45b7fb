import { useState, type ReactNode } from 'react';
import { failureOf } from '../../../contract/core/index.ts';
import { users, type User } from '../../../contract/users/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { SearchPicker } from '../../ui/index.ts';
import { UserLine } from './UserDetails.tsx';

/** Picks someone to change, so people whose accounts are above the operator's cannot be chosen. */
export function PersonPicker({
  label,
  onPick,
}: {
  label: string;
  onPick: (user: User) => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const found = useOperation(users.list, { search, pageSize: 6 }, { keepPrevious: true });
  const people = found.data?.rows ?? [];
  return (
    <SearchPicker
      label={label}
      search={search}
      onSearch={setSearch}
      whenEmpty={found.error ? failureOf(found.error).message : t('table.noMatches')}
      options={people.map((user) => ({
        value: user.uniqueUserId,
        label: user.fullName,
        content: (
          <UserLine
            user={user}
            note={[user.userName, user.department].filter(Boolean).join(' · ')}
          />
        ),
        isDisabled: !user.canManage,
      }))}
      onPick={(id) => people.filter(({ uniqueUserId }) => uniqueUserId === id).forEach(onPick)}
    />
  );
}
