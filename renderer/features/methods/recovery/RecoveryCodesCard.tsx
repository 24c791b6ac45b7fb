import { LifeBuoy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { recovery } from '#contract/methods/recovery';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import { Button, Card, ConfirmDialog, Item, ItemList, ShownOnceDialog } from '#renderer/ui';

export function RecoveryCodesCard(): ReactNode {
  const write = useWrite();
  const left = useOperation(recovery.codesLeft, useMay()(recovery.codesLeft) ? {} : null).data
    ?.left;
  const [isAsking, setAsking] = useState(false);
  const [codes, setCodes] = useState<string[]>();
  if (left === undefined) return null;
  return (
    <Card title={t('recovery.title')} isFlush>
      <ItemList>
        <Item
          icon={LifeBuoy}
          tone={left > 0 ? 'good' : 'caution'}
          title={left > 0 ? t('recovery.left', { count: left }) : t('recovery.none')}
          note={t('recovery.note')}
        >
          <Button isSmall onPress={() => setAsking(true)}>
            {t('recovery.create')}
          </Button>
        </Item>
      </ItemList>
      {isAsking && (
        <ConfirmDialog
          title={t('recovery.create')}
          action={t('recovery.create')}
          onClose={() => setAsking(false)}
          onConfirm={async () => setCodes((await write(recovery.createCodes, {})).codes)}
        >
          {t('recovery.replaces')}
        </ConfirmDialog>
      )}
      {codes && (
        <ShownOnceDialog
          title={t('recovery.title')}
          secret={codes.join('\n')}
          onClose={() => setCodes(undefined)}
        >
          {t('recovery.keep')}
        </ShownOnceDialog>
      )}
    </Card>
  );
}
