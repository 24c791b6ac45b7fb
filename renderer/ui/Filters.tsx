import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { Link } from 'react-router-dom';
import { formatNumber, t } from '#renderer/core';
import styles from './Filters.module.css';

interface CountFilterProps<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: string; count: number | undefined }[];
  onChange: (value: Value) => void;
}

/** Counts above a list, each of which narrows the list to what it counts. */
export function CountFilter<Value extends string>({
  label,
  value,
  options,
  onChange,
}: CountFilterProps<Value>): ReactNode {
  return (
    <ToggleButtonGroup
      className={styles.group}
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([chosen]) => onChange(chosen as Value)}
    >
      {options.map((option) => (
        <ToggleButton key={option.value} id={option.value} className={styles.chip}>
          {option.label} {option.count !== undefined && <b>{formatNumber(option.count)}</b>}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

/** The filters that are in force. Pressing one takes it away. */
export function FilterChips({
  chips,
}: {
  chips: { label: string; onRemove: () => void }[];
}): ReactNode {
  if (chips.length === 0) return null;
  return (
    <div className={styles.group}>
      {chips.map(({ label, onRemove }) => (
        <Button
          key={label}
          className={styles.chip}
          data-selected
          aria-label={t('table.removeFilter', { label })}
          onPress={onRemove}
        >
          {label}
          <X size={14} aria-hidden />
        </Button>
      ))}
    </div>
  );
}

/** The parts of one page. Each has its own address, so leaving one asks about unsaved input. */
export function TabLinks({
  label,
  tabs,
}: {
  label: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}): ReactNode {
  return (
    <nav className={styles.tabs} aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab.to} to={tab.to} replace aria-current={tab.isCurrent ? 'page' : undefined}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
