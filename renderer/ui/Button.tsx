import { LoaderCircle, Plus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import styles from './Button.module.css';

interface ButtonProps extends Omit<AriaButtonProps, 'children' | 'className'> {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  isSmall?: boolean;
  /** Shows a spinner. It is the form that makes sure of acting once. */
  isPending?: boolean;
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Spinner(): ReactNode {
  return <LoaderCircle size={16} className={styles.spinner} aria-hidden />;
}

export function Button({
  variant = 'secondary',
  isSmall,
  isPending,
  icon: Icon,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <AriaButton
      {...props}
      className={[styles.button, styles[variant], isSmall && styles.small]
        .filter(Boolean)
        .join(' ')}
    >
      {isPending ? <Spinner /> : Icon && <Icon size={16} aria-hidden />}
      {children}
    </AriaButton>
  );
}

/** The main action of a list, which adds to it. */
export function NewButton({ label, ...button }: ButtonProps & { label: string }): ReactNode {
  return (
    <Button variant="primary" icon={Plus} {...button}>
      {label}
    </Button>
  );
}
