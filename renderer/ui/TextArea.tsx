import type { ReactNode } from 'react';
import { Label, TextArea as AriaTextArea, TextField } from 'react-aria-components';
import styles from './Field.module.css';
import { FieldNotes, type FieldProps } from './TextField.tsx';

/** A text field of several lines. */
export function TextArea({
  label,
  hint,
  error,
  rows = 4,
  ...props
}: FieldProps<string> & { rows?: number }): ReactNode {
  return (
    <TextField {...props} className={styles.field} isInvalid={!!error} validationBehavior="aria">
      <Label className={styles.label}>{label}</Label>
      <AriaTextArea
        className={styles.control}
        style={{
          height: 'auto',
          paddingBlock: 'var(--space-2)',
          font: 'inherit',
          color: 'inherit',
          resize: 'vertical',
        }}
        rows={rows}
      />
      <FieldNotes hint={hint} error={error} />
    </TextField>
  );
}
