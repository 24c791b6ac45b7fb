import { useState, type ReactNode } from 'react';
import { hardwareTokens, type Token } from '#contract/methods/hardware-tokens';
import { t, useMay, useWrite } from '#renderer/core';
import { ActionsMenu, notify, notifyFailure } from '#renderer/ui';
import { ActivateDialog } from './ActivateDialog.tsx';
import { DeleteDialog, ResyncDialog, WithdrawDialog } from './dialogs.tsx';

export interface TokenTask {
  name: 'activate' | 'resync' | 'takeBack' | 'reportLost' | 'delete';
  /** Left out when one is to be chosen from the stock. */
  token?: Token;
}

export function TokenActions({
  token,
  onTask,
}: {
  token: Token;
  onTask: (task: TokenTask) => void;
}): ReactNode {
  const write = useWrite();
  const may = useMay();
  const { tokenId, serial, state, isActive, type } = token;
  const mayAssign = may(hardwareTokens.activate);
  const start = (name: TokenTask['name']) => () => onTask({ name, token });
  const markFound = (): void =>
    void write(hardwareTokens.reportFound, { tokenId }).then(
      () => notify('good', t('tokens.found.done', { serial })),
      notifyFailure,
    );

  return (
    <ActionsMenu
      label={t('tokens.actions', { serial })}
      actions={[
        mayAssign &&
          state !== 'lost' &&
          !isActive && {
            label: t(state === 'available' ? 'tokens.activate.assign' : 'tokens.activate.activate'),
            run: start('activate'),
          },
        mayAssign &&
          isActive &&
          type !== 'yubico' && { label: t('tokens.resync.action'), run: start('resync') },
        mayAssign &&
          state === 'assigned' && { label: t('tokens.takeBack.action'), run: start('takeBack') },
        mayAssign && state === 'lost' && { label: t('tokens.found.action'), run: markFound },
        mayAssign &&
          state !== 'lost' && {
            label: t('tokens.reportLost.action'),
            isDanger: true,
            run: start('reportLost'),
          },
        may(hardwareTokens.delete) &&
          state !== 'assigned' && {
            label: t('tokens.delete.action'),
            isDanger: true,
            run: start('delete'),
          },
      ]}
    />
  );
}

/** The dialog stands outside the list, whose rows come and go while it is open. */
export function useTokenTask(uniqueUserId?: string): {
  start: (task: TokenTask) => void;
  dialog: ReactNode;
} {
  const [task, start] = useState<TokenTask | null>(null);
  const onClose = (): void => start(null);
  const dialogFor = ({ name, token }: TokenTask): ReactNode => {
    if (name === 'activate' || !token) {
      const person = uniqueUserId ?? token?.holder?.uniqueUserId;
      return <ActivateDialog uniqueUserId={person} token={token} onClose={onClose} />;
    }
    if (name === 'resync') return <ResyncDialog token={token} onClose={onClose} />;
    if (name === 'delete') return <DeleteDialog chosen={[token]} onClose={onClose} />;
    return <WithdrawDialog token={token} how={name} onClose={onClose} />;
  };
  return { start, dialog: task && dialogFor(task) };
}
