import { desktop, type UpdateStatus } from '#contract/hosting/desktop';
import { useCall, useOperation } from '#renderer/core';
import { notifyFailure } from '#renderer/ui';

interface UpdateControls {
  status: UpdateStatus | undefined;
  /** Undefined while there is no use in checking. */
  check: (() => void) | undefined;
  switchTo: (isOn: boolean) => void;
}

export function useUpdates(): UpdateControls {
  const call = useCall();
  const { data: status, refetch } = useOperation(desktop.updateStatus, {}, { everyMs: 1000 });
  const show = (change: Promise<void>): void => void change.then(() => refetch(), notifyFailure);
  const canCheck = ['waiting', 'checking', 'current', 'failed'].includes(
    status?.progress.name ?? '',
  );
  return {
    status,
    check: canCheck ? () => show(call(desktop.checkForUpdate, {})) : undefined,
    switchTo: (isOn) => show(call(desktop.switchUpdates, { isOn })),
  };
}
