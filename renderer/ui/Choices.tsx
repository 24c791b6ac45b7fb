import { ChevronsUpDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  Button,
  ComboBox,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  Select,
  SelectValue,
  SwitchButton,
  SwitchField,
} from 'react-aria-components';
import { t } from '#renderer/core';
import styles from './Field.module.css';
import popover from './Popover.module.css';
import { FieldNotes, type FieldProps } from './TextField.tsx';

export interface Option<Value> {
  value: Value;
  label: string;
  /** Shown in place of the label in the open list. */
  content?: ReactNode;
  isDisabled?: boolean;
}

function Options<Value extends string | number>({
  options,
  whenEmpty,
}: {
  options: Option<Value>[];
  whenEmpty?: string;
}): ReactNode {
  return (
    <Popover className={popover.popover} offset={4}>
      <ListBox renderEmptyState={() => <div className={popover.heading}>{whenEmpty}</div>}>
        {options.map(({ value, label, content, isDisabled }) => (
          <ListBoxItem
            key={value}
            id={value}
            textValue={label}
            isDisabled={isDisabled}
            className={popover.item}
          >
            {content ?? label}
          </ListBoxItem>
        ))}
      </ListBox>
    </Popover>
  );
}

type SelectFieldProps<Value> = FieldProps<Value> & {
  options: Option<Value>[];
  hidesLabel?: boolean;
  /** Shown while the value is none of the options. */
  placeholder?: string;
};

export function SelectField<Value extends string | number>(
  props: SelectFieldProps<Value>,
): ReactNode {
  const { label, hidesLabel, hint, error, options, onChange, ...rest } = props;
  return (
    <Select
      {...rest}
      aria-label={hidesLabel ? label : undefined}
      // Or a press that comes before the options have loaded would be lost.
      allowsEmptyCollection
      className={styles.field}
      isInvalid={!!error}
      validationBehavior="aria"
      onChange={(value) => onChange(value as Value)}
    >
      {!hidesLabel && <Label className={styles.label}>{label}</Label>}
      <Button className={styles.select}>
        <SelectValue />
        <ChevronsUpDown size={14} aria-hidden />
      </Button>
      <FieldNotes hint={hint} error={error} />
      <Options options={options} />
    </Select>
  );
}

/** Chooses any number from a short list. The placeholder says what choosing none means. */
export function MultiSelectField<Value extends string>({
  label,
  hint,
  error,
  options,
  onChange,
  placeholder,
  ...rest
}: FieldProps<Value[]> & { options: Option<Value>[]; placeholder: string }): ReactNode {
  const chosen = options.filter(({ value }) => rest.value.includes(value));
  return (
    <Select
      {...rest}
      selectionMode="multiple"
      allowsEmptyCollection
      className={styles.field}
      isInvalid={!!error}
      validationBehavior="aria"
      onChange={(values) => onChange(values as Value[])}
    >
      <Label className={styles.label}>{label}</Label>
      <Button className={styles.select}>
        <SelectValue>{chosen.map((option) => option.label).join(', ') || placeholder}</SelectValue>
        <ChevronsUpDown size={14} aria-hidden />
      </Button>
      <FieldNotes hint={hint} error={error} />
      <Options options={options} whenEmpty={t('table.noMatches')} />
    </Select>
  );
}

interface SearchPickerProps {
  label: string;
  search: string;
  onSearch: (search: string) => void;
  options: Option<string>[];
  whenEmpty: string;
  onPick: (value: string) => void;
  error?: string | undefined;
  autoFocus?: boolean;
  placeholder?: string | undefined;
}

/** Chooses from a list that the service searches. */
export function SearchPicker({
  label,
  search,
  onSearch,
  options,
  whenEmpty,
  onPick,
  error,
  autoFocus = true,
  placeholder,
}: SearchPickerProps): ReactNode {
  // It keeps no value, and so would stay open after a pick. Starting afresh closes it.
  const [picks, setPicks] = useState(0);
  return (
    <ComboBox
      key={picks}
      className={styles.field}
      inputValue={search}
      onInputChange={onSearch}
      value={null}
      onChange={(value) => {
        if (value === null) return;
        onPick(String(value));
        onSearch('');
        setPicks(picks + 1);
      }}
      isInvalid={!!error}
      validationBehavior="aria"
      defaultFilter={() => true}
      allowsEmptyCollection
    >
      <Label className={styles.label}>{label}</Label>
      <Input
        className={styles.control}
        autoFocus={autoFocus || picks > 0}
        placeholder={placeholder}
        maxLength={254}
      />
      <FieldNotes error={error} />
      <Options options={options} whenEmpty={whenEmpty} />
    </ComboBox>
  );
}

export function Switch({
  label,
  value,
  onChange,
  hint,
  name,
  isDisabled,
}: FieldProps<boolean>): ReactNode {
  return (
    <SwitchField
      className={styles.field}
      name={name}
      isSelected={value}
      onChange={onChange}
      isDisabled={isDisabled}
    >
      <SwitchButton className={styles.switch}>
        <span className={styles.track} />
        {label}
      </SwitchButton>
      <FieldNotes hint={hint} />
    </SwitchField>
  );
}
