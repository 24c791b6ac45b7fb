// What the tabs have in common.
import { ArrowDown, ArrowUp, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Named } from '#contract/access/policies';
import { t, useMay } from '#renderer/core';
import {
  ActionsMenu,
  Button,
  ConfirmDialog,
  FilterChips,
  notify,
  Row,
  Stack,
  Text,
} from '#renderer/ui';
import styles from './Policies.module.css';

/** A tab's opening words, and its buttons. */
export function Lead({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.lead}>
      <Text muted>{text}</Text>
      {children}
    </div>
  );
}

type Editor = (onClose: () => void) => ReactNode;

interface AddButtonProps {
  label: string;
  editor: Editor;
  variant?: 'primary' | 'secondary';
  isSmall?: boolean;
}

export function AddButton({
  label,
  editor,
  variant = 'primary',
  isSmall,
}: AddButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useMay()('policies.edit')) return null;
  return (
    <>
      <Button variant={variant} isSmall={isSmall} icon={Plus} onPress={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && editor(() => setOpen(false))}
    </>
  );
}

interface ItemMenuProps {
  name: string;
  editor?: Editor;
  onDelete: () => Promise<unknown>;
  /** What deleting it does. */
  consequence?: string;
}

export function ItemMenu({ name, editor, onDelete, consequence }: ItemMenuProps): ReactNode {
  const [task, setTask] = useState<'edit' | 'delete' | null>(null);
  const close = (): void => setTask(null);
  if (!useMay()('policies.edit')) return null;
  return (
    <>
      <ActionsMenu
        label={t('policies.actions', { name })}
        actions={[
          !!editor && { label: t('common.edit'), run: () => setTask('edit') },
          { label: t('policies.delete.action'), isDanger: true, run: () => setTask('delete') },
        ]}
      />
      {task === 'edit' && editor?.(close)}
      {task === 'delete' && (
        <ConfirmDialog
          title={t('policies.delete.title', { name })}
          action={t('policies.delete.action')}
          isDanger
          onClose={close}
          onConfirm={() =>
            onDelete().then(() => notify('good', t('policies.delete.done', { name })))
          }
        >
          {consequence ?? t('policies.delete.body')}
        </ConfirmDialog>
      )}
    </>
  );
}

interface MoveButtonsProps {
  name: string;
  index: number;
  count: number;
  onMove: (index: number) => void;
}

export function MoveButtons({ name, index, count, onMove }: MoveButtonsProps): ReactNode {
  return (
    <Row gap={0}>
      <Button
        variant="quiet"
        isSmall
        icon={ArrowUp}
        aria-label={t('policies.moveUp', { name })}
        isDisabled={index === 0}
        onPress={() => onMove(index - 1)}
      />
      <Button
        variant="quiet"
        isSmall
        icon={ArrowDown}
        aria-label={t('policies.moveDown', { name })}
        isDisabled={index === count - 1}
        onPress={() => onMove(index + 1)}
      />
    </Row>
  );
}

interface PickedProps {
  value: Named[];
  onChange: (value: Named[]) => void;
  /** The picker, given the function that adds to the list. */
  children: (add: (item: Named) => void) => ReactNode;
}

/** A picker, with what has been picked under it. */
export function Picked({ value, onChange, children }: PickedProps): ReactNode {
  const others = (item: Named): Named[] => value.filter(({ id }) => id !== item.id);
  return (
    <Stack gap={2}>
      {children((item) => onChange([...others(item), item]))}
      <FilterChips
        chips={value.map((item) => ({ label: item.name, onRemove: () => onChange(others(item)) }))}
      />
    </Stack>
  );
}

export const idsIn = (items: Named[]): string[] => items.map(({ id }) => id);
