import { useState, type ReactNode } from 'react';
import { biometrics } from '#contract/methods/biometrics';
import type { BodyPart } from '#contract/platform/capture';
import { t, useCall, useConsoleState, useOperation, useOperator, useWrite } from '#renderer/core';
import { Card, ConfirmDialog, Loaded, notifyFailure } from '#renderer/ui';
import { hasAnythingToShow, StatusList } from './StatusList.tsx';

export function OwnBiometricsCard(): ReactNode {
  const [call, write] = [useCall(), useWrite()];
  const { isHosted } = useConsoleState();
  const { mayEnrol } = useOperator();
  const query = useOperation(biometrics.mine, {});
  const [isWithdrawing, setWithdrawing] = useState(false);
  if (query.data && !hasAnythingToShow(query.data)) return null;

  const enrol = (part: BodyPart): void =>
    void call(biometrics.startOwnEnrolment, { part }).catch(notifyFailure);
  return (
    <Card title={t('bio.title')} isFlush>
      <Loaded query={query}>
        {(status) => (
          <StatusList
            status={status}
            onEnrol={mayEnrol && !isHosted ? enrol : undefined}
            onWithdraw={() => setWithdrawing(true)}
          />
        )}
      </Loaded>
      {isWithdrawing && (
        <ConfirmDialog
          title={t('bio.withdraw.title')}
          action={t('bio.withdraw.confirm')}
          isDanger
          onClose={() => setWithdrawing(false)}
          onConfirm={() => write(biometrics.withdrawOwn, {})}
        >
          {t('bio.withdraw.body')}
        </ConfirmDialog>
      )}
    </Card>
  );
}
