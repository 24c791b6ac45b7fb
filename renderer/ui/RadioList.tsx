import type { ReactNode } from 'react';
import { Label, RadioButton, RadioField, RadioGroup } from 'react-aria-components';
import type { Option } from './Choices.tsx';
import field from './Field.module.css';
import styles from './RadioList.module.css';
import type { FieldProps } from './TextField.tsx';

/** One of a few choices, all in view. */
export function RadioList({
  label,
  name,
  value,
  onChange,
  options,
}: FieldProps<string> & { options: Option<string>[] }): ReactNode {
  return (
    <RadioGroup className={field.field} name={name} value={value} onChange={onChange}>
      <Label className={field.label}>{label}</Label>
      <div className={styles.list}>
        {options.map((option) => (
          <RadioField key={option.value} value={option.value}>
            <RadioButton className={styles.option}>{option.content ?? option.label}</RadioButton>
          </RadioField>
        ))}
      </div>
    </RadioGroup>
  );
}
