import { ScanFace } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Prompt } from '#renderer/ui';

/** For someone whose face or palm is wanted, and who is not at a camera. */
export function StationWait({
  number,
  secondsLeft,
}: {
  number: string | undefined;
  secondsLeft: number;
}): ReactNode {
  return (
    <Prompt icon={ScanFace} number={number} title={t('capture.atStation')}>
      {t('capture.atStationNote')} {t('challenge.secondsLeft', { seconds: secondsLeft })}
    </Prompt>
  );
}
