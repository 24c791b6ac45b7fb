import type { ReactNode } from 'react';
import type { SavedCard } from '#contract/hosting/billing';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall, useReload } from '#renderer/core';
import { FormDialog, notify, useForm } from '#renderer/ui';
import { cardName } from '../labels.ts';
import { blankCard, CardFields, TestMode } from './CardFields.tsx';

interface CardDialogProps {
  /** Lanyard holds no number, so a card is edited by typing it again. */
  replaces?: SavedCard | undefined;
  /** Where saving the card does more. */
  action?: string;
  onAdded?: ((card: SavedCard) => void) | undefined;
  onClose: () => void;
}

export function CardDialog({ replaces, action, onAdded, onClose }: CardDialogProps): ReactNode {
  const [call, reload] = [useCall(), useReload()];
  const form = useForm({
    initial: blankCard,
    async submit(card) {
      const added = await call(desktop.addCard, { card, replacesCardId: replaces?.cardId });
      reload();
      notify('good', t('billing.cards.added'));
      onClose();
      onAdded?.(added);
    },
  });
  const title = replaces
    ? t('billing.cards.replace', { name: cardName(replaces) })
    : t('billing.cards.add');
  return (
    <FormDialog
      title={title}
      form={form}
      action={action ?? t('billing.cards.save')}
      onClose={onClose}
    >
      <TestMode />
      <CardFields form={form} />
    </FormDialog>
  );
}
