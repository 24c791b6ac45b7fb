import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Input, SearchField } from 'react-aria-components';
import styles from './Field.module.css';

interface SearchBoxProps {
  label: string;
  placeholder: string;
  value: string;
  onChange: (value: string) => void;
}

/** Short enough to feel immediate, and long enough that a reader's burst is not searched for. */
const settleMs = 100;

export function SearchBox({ label, placeholder, value, onChange }: SearchBoxProps): ReactNode {
  // What has been typed since the value last changed. Null shows the value, which Back may change.
  const [draft, setDraft] = useState<string | null>(null);
  if (draft === value) setDraft(null);

  const settle = useEffectEvent(onChange);
  useEffect(() => {
    if (draft === null) return undefined;
    const timer = setTimeout(() => settle(draft), settleMs);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <SearchField
      className={styles.search}
      aria-label={label}
      value={draft ?? value}
      onChange={setDraft}
      maxLength={254}
      autoFocus
    >
      <Search size={16} aria-hidden />
      <Input className={styles.control} placeholder={placeholder} />
    </SearchField>
  );
}
