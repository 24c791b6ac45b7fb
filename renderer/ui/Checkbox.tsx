import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { CheckboxButton, CheckboxField, type CheckboxFieldProps } from 'react-aria-components';
import styles from './Checkbox.module.css';

export function Checkbox({
  children,
  ...props
}: Omit<CheckboxFieldProps, 'children'> & { children?: ReactNode }): ReactNode {
  return (
    <CheckboxField {...props}>
      <CheckboxButton className={styles.checkbox}>
        {({ isSelected, isIndeterminate }) => (
          <>
            <span className={styles.box}>
              {isIndeterminate && <Minus size={12} strokeWidth={3} aria-hidden />}
              {isSelected && !isIndeterminate && <Check size={12} strokeWidth={3} aria-hidden />}
            </span>
            {children}
          </>
        )}
      </CheckboxButton>
    </CheckboxField>
  );
}
