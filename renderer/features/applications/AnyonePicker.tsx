import { useState, type ReactNode } from 'react';
import { failureOf } from '../../../contract/core/index.ts';
import { users, type User } from '../../../contract/users/index.ts';
import { t, useOperation } from '../../core/index.ts';
import { SearchPicker } from '../../ui/index.ts';
import { UserLine } from '../users/index.ts';

interface AnyonePickerProps {
  label: string;
  placeholder: string;
  onPick: (user: User) => void;
  error?: string | undefined;
}

/** Names a person without changing their account, so those above the operator can be chosen too. */
export function AnyonePicker({ onPick, ...field }: AnyonePickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const { data, error } = useOperation(users.list, { search, pageSize: 6 }, { keepPrevious: true });
  const byId = new Map(data?.rows.map((user) => [user.uniqueUserId, user]));
  return (
    <SearchPicker
      {...field}
      autoFocus={false}
      search={search}
      onSearch={setSearch}
      whenEmpty={error ? failureOf(error).message : t('table.noMatches')}
      options={[...byId].map(([value, user]) => ({
        value,
        label: user.fullName,
        content: <UserLine user={user} />,
      }))}
      onPick={(id) => {
        const user = byId.get(id);
        if (user) onPick(user);
      }}
    />
  );
}
