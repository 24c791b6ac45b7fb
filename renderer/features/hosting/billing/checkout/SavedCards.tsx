import { CreditCard, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { billing, type SavedCard } from '#contract/hosting/billing';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  ActionsMenu,
  notifyFailure,
  Pill,
  type MenuAction,
} from '#renderer/ui';
import { cardExpiry, cardName } from '../labels.ts';
import { CardDialog } from './CardDialog.tsx';

function CardActions({ card }: { card: SavedCard }): ReactNode {
  const write = useWrite();
  const [open, setOpen] = useState<'edit' | 'delete' | null>(null);
  const [{ cardId }, name] = [card, cardName(card)];
  const edit = { label: t('common.edit'), run: () => setOpen('edit') };
  const others: MenuAction[] = [
    {
      label: t('billing.cards.makeDefault'),
      run: () => void write(billing.makeDefault, { cardId }).catch(notifyFailure),
    },
    { label: t('billing.cards.delete'), isDanger: true, run: () => setOpen('delete') },
  ];
  return (
    <>
      <ActionsMenu
        label={t('billing.actionsFor', { name })}
        actions={card.isDefault ? [edit] : [edit, ...others]}
      />
      {open === 'edit' && <CardDialog replaces={card} onClose={() => setOpen(null)} />}
      {open === 'delete' && (
        <ConfirmDialog
          title={t('billing.cards.deleteTitle', { name })}
          action={t('billing.cards.delete')}
          isDanger
          onClose={() => setOpen(null)}
          onConfirm={() => write(billing.deleteCard, { cardId })}
          done={t('billing.cards.deleted')}
        >
          {t('billing.cards.deleteBody')}
        </ConfirmDialog>
      )}
    </>
  );
}

export function SavedCards({ onAdded }: { onAdded?: (card: SavedCard) => void }): ReactNode {
  const gateway = useOperation(billing.checkout, {}).data?.gateway;
  const mayChange = useMay()(billing.addCard);
  const query = useOperation(billing.cards, {});
  const [isAdding, setAdding] = useState(false);
  const actions = (
    <>
      {gateway?.isTestMode && <Pill tone="info">{t('billing.testModeShort')}</Pill>}
      {gateway && mayChange && (
        <Button isSmall icon={Plus} onPress={() => setAdding(true)}>
          {t('billing.cards.add')}
        </Button>
      )}
    </>
  );
  const none = gateway === null ? 'offline' : 'none';
  return (
    <Card title={t('billing.cards.title')} actions={actions} isFlush>
      <Loaded query={query}>
        {({ rows }) => (
          <ItemList
            firstUse={{
              icon: CreditCard,
              title: t(`billing.cards.${none}`),
              hint: t(`billing.cards.${none}Hint`),
            }}
          >
            {rows.map((card) => (
              <Item
                key={card.cardId}
                icon={CreditCard}
                title={cardName(card)}
                note={cardExpiry(card)}
              >
                {card.isDefault && <Pill tone="neutral">{t('billing.cards.default')}</Pill>}
                {mayChange && <CardActions card={card} />}
              </Item>
            ))}
          </ItemList>
        )}
      </Loaded>
      {isAdding && <CardDialog onAdded={onAdded} onClose={() => setAdding(false)} />}
    </Card>
  );
}
