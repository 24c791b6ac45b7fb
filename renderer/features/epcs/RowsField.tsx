import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Button, Row, Stack, TextField, type FormState } from '#renderer/ui';
import styles from './RowsField.module.css';

interface RowsFieldProps<Key extends string> {
  form: FormState;
  /** The list's path in the operation's input, by which a refusal names a row's field. */
  name: string;
  value: Record<Key, string>[];
  onChange: (rows: Record<Key, string>[]) => void;
  /** What one row is. */
  label: string;
  addLabel: string;
  columns: Record<Key, { label: string; type?: 'date'; list?: string }>;
}

/** A short list of things that each have a few texts. */
export function RowsField<Key extends string>({
  form,
  name,
  value: rows,
  onChange,
  label,
  addLabel,
  columns,
}: RowsFieldProps<Key>): ReactNode {
  const keys = Object.keys(columns) as Key[];
  const blank = Object.fromEntries(keys.map((key) => [key, ''])) as Record<Key, string>;
  const errorAt = (path: string): string | undefined =>
    Object.entries(form.failure?.fields ?? {}).find(([field]) => field.endsWith(path))?.[1];
  return (
    <Stack gap={3}>
      {rows.map((row, index) => (
        <div key={index} className={styles.row} role="group" aria-label={`${label} ${index + 1}`}>
          {keys.map((key) => (
            <TextField
              key={key}
              {...columns[key]}
              value={row[key]}
              error={errorAt(`${name}.${index}.${key}`)}
              onChange={(text) => onChange(rows.with(index, { ...row, [key]: text }))}
            />
          ))}
          <Button
            variant="quiet"
            icon={X}
            aria-label={t('common.remove')}
            onPress={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Row>
        <Button isSmall icon={Plus} onPress={() => onChange([...rows, blank])}>
          {addLabel}
        </Button>
      </Row>
    </Stack>
  );
}
