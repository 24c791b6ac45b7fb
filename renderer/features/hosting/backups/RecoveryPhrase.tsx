import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { backups } from '#contract/hosting/backups';
import { t, useWrite } from '#renderer/core';
import { Button, Card, Dialog, Item, ItemList, notifyFailure, Secret, Stack } from '#renderer/ui';

export function RecoveryPhrase({ isKept }: { isKept: boolean }): ReactNode {
  const write = useWrite();
  const [phrase, setPhrase] = useState<string>();
  const close = (): void => setPhrase(undefined);
  const show = (): void =>
    void write(backups.showPhrase, {}).then(
      (shown) => setPhrase(shown.recoveryPhrase),
      notifyFailure,
    );
  return (
    <Card isFlush>
      <ItemList>
        <Item
          icon={KeyRound}
          tone={isKept ? 'good' : 'caution'}
          title={t('backups.phrase.name')}
          note={t(isKept ? 'backups.phrase.isKept' : 'backups.phrase.isNew')}
        >
          <Button isSmall onPress={show}>
            {t('backups.phrase.show')}
          </Button>
        </Item>
      </ItemList>
      {phrase && (
        <Dialog title={t('backups.phrase.title')} onClose={close}>
          <Stack>
            <p>{t('backups.phrase.body')}</p>
            <Secret secret={phrase}>
              <Button
                variant="primary"
                onPress={() => void write(backups.confirmPhrase, {}).then(close, notifyFailure)}
              >
                {t('backups.phrase.confirm')}
              </Button>
            </Secret>
          </Stack>
        </Dialog>
      )}
    </Card>
  );
}
