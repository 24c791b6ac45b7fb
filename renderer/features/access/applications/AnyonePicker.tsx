import { useState, type ReactNode } from 'react';
import { users, type User } from '#contract/people/users';
import { failureOf } from '#contract/platform/core';
import { t, useRows } from '#renderer/core';
import { UserLine } from '#renderer/features/people/users';
import { SearchPicker } from '#renderer/ui';

interface AnyonePickerProps {
  label: string;
  placeholder: string;
  onPick: (user: User) => void;
  error?: string | undefined;
}

/** Names a person without changing their account, so those above the operator can be chosen too. */
export function AnyonePicker({ onPick, ...field }: AnyonePickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const { data, error } = useRows(users.list, { search, pageSize: 6 });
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
