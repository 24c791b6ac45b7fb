import { useState, type ReactNode } from 'react';
import { delegations, shortestDelegateSearch, type Delegate } from '#contract/access/delegations';
import { failureOf } from '#contract/platform/core';
import { t, useRows } from '#renderer/core';
import { Alert, Button, Note, Row, SearchPicker, Stack, Text, TwoLines } from '#renderer/ui';

interface ChosenProps {
  label: string;
  name: string;
  error?: string | undefined;
  /** Left out where the choice is fixed. */
  onChange?: (() => void) | undefined;
}

/** Stands in a picker's place once it has been used. */
export function Chosen({ label, name, error, onChange }: ChosenProps): ReactNode {
  return (
    <Stack gap={2}>
      <Row justify="between">
        <Stack gap={0}>
          <Note>{label}</Note>
          <Text strong>{name}</Text>
        </Stack>
        {onChange && (
          <Button isSmall aria-label={t('delegating.changeNamed', { name })} onPress={onChange}>
            {t('delegating.change')}
          </Button>
        )}
      </Row>
      {error && <Alert tone="bad">{error}</Alert>}
    </Stack>
  );
}

interface DelegatePickerProps {
  onPick: (delegate: Delegate) => void;
  error: string | undefined;
}

export function DelegatePicker({ onPick, error }: DelegatePickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = useRows(delegations.findDelegates, { search });
  const rows = found.data?.rows ?? [];
  const isShort = search.trim().length < shortestDelegateSearch;
  const whenEmpty = t(isShort ? 'delegating.typeName' : 'table.noMatches');
  return (
    <SearchPicker
      label={t('delegating.to')}
      placeholder={t('delegating.typeName')}
      error={error}
      autoFocus={false}
      search={search}
      onSearch={setSearch}
      whenEmpty={found.error ? failureOf(found.error).message : whenEmpty}
      options={rows.map(({ kind, id, name, note }) => ({
        value: id,
        label: name,
        content: <TwoLines note={kind === 'group' ? t('delegating.group') : note}>{name}</TwoLines>,
      }))}
      onPick={(picked) => rows.filter(({ id }) => id === picked).forEach((row) => onPick(row))}
    />
  );
}
