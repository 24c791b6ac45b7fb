import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Button } from './Button.tsx';
import styles from './DataTable.module.css';
import { Text } from './Layout.tsx';
import { Menu, type MenuAction } from './Menu.tsx';

interface SelectionBarProps {
  count: number;
  actions: MenuAction[];
  onClear: () => void;
}

/** Floats over the page, so that the rows do not move under the pointer when it appears. */
export function SelectionBar({ count, actions, onClear }: SelectionBarProps): ReactNode {
  if (count === 0) return null;
  const trigger = (
    <Button variant="primary">
      {t('table.actions')}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <section className={styles.selection} aria-label={t('table.selection')}>
      <Text strong>{t('table.selected', { count })}</Text>
      {actions.length > 0 ? (
        <Menu trigger={trigger} groups={[{ actions }]} />
      ) : (
        <Text muted>{t('table.noActions')}</Text>
      )}
      <Button variant="quiet" icon={X} aria-label={t('table.clearSelection')} onPress={onClear} />
    </section>
  );
}
