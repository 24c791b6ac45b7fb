import { useQuery } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { Camera, Clock, Nfc, Server, UserRoundCheck, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { enrolmentLine, epcs, type Line } from '#contract/epcs';
import { desktop } from '#contract/hosting/desktop';
import { kindOf } from '#contract/platform/capture';
import { failureOf, message, paths } from '#contract/platform/core';
import { t, useCall, useOperation, useReload } from '#renderer/core';
import { simulatedCamerasAtom } from '#renderer/features/platform/capture';
import { Button, Card, Item, ItemList, Page, Pill, Row, useDeskReader } from '#renderer/ui';

/** A fault stops the line. A doubt does not, since the step that it concerns can be skipped. */
type Verdict = 'checking' | 'ready' | 'unused' | 'doubt' | 'fault';
type Finding = [verdict: Verdict, note?: string];

const tones = {
  checking: 'neutral',
  ready: 'good',
  unused: 'neutral',
  doubt: 'caution',
  fault: 'bad',
} as const;

const mostSecondsOff = 300;

function useCameraFinding({ steps, part }: Line, mayCapture: boolean | undefined): Finding {
  const call = useCall();
  const isSimulated = useAtomValue(simulatedCamerasAtom).length > 0;
  const isUsed = steps.includes('biometric');
  const { data: hasCamera, error } = useQuery({
    queryKey: ['line', 'camera', part],
    enabled: isUsed,
    async queryFn() {
      await call(desktop.checkCapture, { kind: kindOf(part) });
      return (await navigator.mediaDevices.enumerateDevices()).some(
        ({ kind }) => kind === 'videoinput',
      );
    },
  });
  if (!isUsed) return ['unused'];
  if (error) return ['doubt', failureOf(error).message];
  if (hasCamera === undefined || mayCapture === undefined) return ['checking'];
  if (!mayCapture) return ['doubt', t('line.check.mayNotCapture')];
  if (isSimulated) return ['ready', t('line.check.simulated')];
  return hasCamera ? ['ready'] : ['doubt', t('line.check.noCamera')];
}

function useReaderFinding({ steps }: Line): Finding {
  const reader = useDeskReader();
  if (!steps.includes('badge')) return ['unused'];
  if (!reader || reader.state === 'disconnected') return ['doubt', t('line.check.noReader')];
  if (reader.state !== 'ready') return ['doubt', t('line.check.cardOn')];
  return ['ready', reader.family === 'simulated' ? t('line.check.simulated') : reader.name];
}

export function StationCheck({ line, onStart }: { line: Line; onStart: () => void }): ReactNode {
  const query = useOperation(enrolmentLine.checkStation, {}, { isKept: false });
  const navigate = useNavigate();
  const station = query.data;
  const isForRoster = line.groupId === null;
  const seats = useOperation(epcs.setUp, isForRoster ? {} : null).data?.ownSeats;
  const seconds = Math.abs(station?.clockOffBySeconds ?? 0);

  const service = (): Finding => {
    if (query.error) return ['fault', failureOf(query.error).message];
    if (!station) return ['checking'];
    return station.isApproved
      ? ['ready']
      : [isForRoster ? 'fault' : 'doubt', t('line.check.notApproved')];
  };
  const clock = (): Finding =>
    station
      ? [seconds < mostSecondsOff ? 'ready' : 'fault', t('line.check.clockOff', { seconds })]
      : ['checking'];
  const seat = (): Finding => {
    if (!isForRoster) return ['unused'];
    if (!seats) return ['checking'];
    if (!seats.includes('proof')) return ['fault', t('line.check.noSeat')];
    return station?.mayWitness === false
      ? ['fault', message('errors', 'seatFactorUnconfirmed')]
      : ['ready'];
  };
  const checks: ['service' | 'clock' | 'reader' | 'camera' | 'seat', LucideIcon, Finding][] = [
    ['service', Server, service()],
    ['clock', Clock, clock()],
    ['reader', Nfc, useReaderFinding(line)],
    ['camera', Camera, useCameraFinding(line, station?.mayCapture)],
    ['seat', UserRoundCheck, seat()],
  ];
  const isStopped = !station || checks.some(([, , [verdict]]) => verdict === 'fault');

  return (
    <Page title={line.name} summary={t('line.check.summary')} isNarrow>
      <Card title={t('line.check.title')} isFlush>
        <ItemList>
          {checks.map(([name, icon, [verdict, note]]) => (
            <Item
              key={name}
              icon={icon}
              tone={tones[verdict]}
              title={t(`line.check.parts.${name}`)}
              note={note}
            >
              <Pill tone={tones[verdict]}>{t(`line.check.verdicts.${verdict}`)}</Pill>
            </Item>
          ))}
        </ItemList>
      </Card>
      <Row justify="end">
        <Button variant="quiet" onPress={() => void navigate(paths.line)}>
          {t('common.back')}
        </Button>
        <Button onPress={useReload()}>{t('line.check.again')}</Button>
        <Button variant="primary" isDisabled={isStopped} onPress={onStart}>
          {t('line.check.start')}
        </Button>
      </Row>
    </Page>
  );
}
