import type { ReactNode } from 'react';
import { FieldError, Input, Label, Text, TextField as AriaTextField } from 'react-aria-components';
import styles from './Field.module.css';

export interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  name?: string;
  error?: string | undefined;
  hint?: string | undefined;
  isDisabled?: boolean;
}

export function FieldNotes({
  hint,
  error,
}: Pick<FieldProps<unknown>, 'hint' | 'error'>): ReactNode {
  return (
    <>
      {hint && !error && (
        <Text slot="description" className={styles.hint}>
          {hint}
        </Text>
      )}
      <FieldError className={styles.error}>{error}</FieldError>
    </>
  );
}

interface TextFieldProps extends FieldProps<string> {
  type?: 'text' | 'password' | 'email' | 'tel' | 'date' | 'datetime-local';
  inputMode?: 'numeric';
  autoFocus?: boolean;
  /** Off unless given. It matters in a browser, where a password manager or a phone can fill it. */
  autoComplete?: 'username' | 'current-password' | 'new-password' | 'one-time-code';
  /** The id of a `datalist` of suggestions. */
  list?: string;
  /** Keeps what a keyboard-style reader types, which other fields give back. */
  takesBadge?: true;
  /** For a one-time code, which a token may type as fast as a reader does. */
  takesCode?: boolean;
  children?: ReactNode;
}

export function TextField({
  label,
  hint,
  error,
  list,
  takesBadge,
  takesCode,
  children,
  ...props
}: TextFieldProps): ReactNode {
  return (
    <AriaTextField
      {...props}
      className={styles.field}
      isInvalid={!!error}
      validationBehavior="aria"
      autoComplete={props.autoComplete ?? 'off'}
    >
      <Label className={styles.label}>{label}</Label>
      <Input
        className={styles.control}
        list={list}
        data-takes-badge={takesBadge}
        data-takes-code={takesCode || undefined}
      />
      <FieldNotes hint={hint} error={error} />
      {children}
    </AriaTextField>
  );
}
