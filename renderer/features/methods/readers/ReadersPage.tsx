import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { desktop, type ReaderView } from '#contract/hosting/desktop';
import { badgeNumber, badges, isCutUid } from '#contract/methods/badges';
import type { Tap } from '#contract/methods/readers';
import { paths } from '#contract/platform/core';
import { formatTime, t, useCall, useOperation, useReaders, useTaps } from '#renderer/core';
import {
  ActionsMenu,
  Alert,
  Button,
  Card,
  clearNotices,
  ConfirmDialog,
  Details,
  NewButton,
  Note,
  Page,
  readerName,
  ReaderPill,
  Row,
  Stack,
  Text,
} from '#renderer/ui';
import { AddSerialDialog } from './AddSerialDialog.tsx';
import { CalibrateDialog } from './CalibrateDialog.tsx';
import { describeProfile, describeReading } from './describe.ts';
import { ProfileDialog } from './ProfileDialog.tsx';

function StoredAs({ tap }: { tap: Tap }): ReactNode {
  const found = useOperation(badges.lookUp, tap.badge ?? null).data;
  if (!tap.badge) return t(`readers.problems.${tap.problem}`);
  const holder = found?.match?.holder;
  return (
    <Stack gap={1}>
      <Row gap={3}>
        <Text number>{badgeNumber(tap.badge, tap.format)}</Text>
        {holder ? (
          <Link to={paths.person(holder.uniqueUserId)}>{holder.fullName}</Link>
        ) : (
          found && <Text muted>{t('readers.notEnrolled')}</Text>
        )}
      </Row>
      {isCutUid(tap.badge) && t('badges.concerns.cut')}
    </Stack>
  );
}

function lastRead({ lastTap }: ReaderView): [string, ReactNode][] {
  if (!lastTap)
    return [
      [
        t('readers.lastRead'),
        <Text key="none" muted>
          {t('readers.nothingRead')}
        </Text>,
      ],
    ];
  const reading = (
    <Stack gap={0}>
      <Text number>{describeReading(lastTap.reading)}</Text>
      <Note>
        {[lastTap.reading.cardType, formatTime(lastTap.at, 'second')].filter(Boolean).join(' · ')}
      </Note>
    </Stack>
  );
  return [
    [t('readers.lastRead'), reading],
    [t('readers.storedAs'), <StoredAs key="stored" tap={lastTap} />],
  ];
}

function ReaderCard({ reader }: { reader: ReaderView }): ReactNode {
  const call = useCall();
  const [task, setTask] = useState<'calibrate' | 'profile' | 'remove' | null>(null);
  const close = (): void => setTask(null);
  const name = readerName(reader);

  const actions = (
    <>
      {reader.family !== 'keyboard' && <ReaderPill reader={reader} />}
      <Button isSmall onPress={() => setTask('calibrate')}>
        {t('readers.calibrate.action')}
      </Button>
      <ActionsMenu
        label={t('readers.actions', { name })}
        actions={[
          { label: t('readers.profile.action'), run: () => setTask('profile') },
          reader.family === 'serial' && {
            label: t('common.remove'),
            isDanger: true,
            run: () => setTask('remove'),
          },
        ]}
      />
    </>
  );
  return (
    <Card title={name} actions={actions}>
      <Stack gap={3}>
        {reader.cause && <Alert tone="caution">{reader.cause}</Alert>}
        <Details
          items={[
            [t('readers.kind'), t(`readers.kinds.${reader.family}`)],
            [t('readers.format'), describeProfile(reader.profile)],
            ...lastRead(reader),
          ]}
        />
      </Stack>
      {task === 'calibrate' && <CalibrateDialog reader={reader} onClose={close} />}
      {task === 'profile' && <ProfileDialog reader={reader} onClose={close} />}
      {task === 'remove' && (
        <ConfirmDialog
          title={t('readers.serial.remove', { name })}
          action={t('common.remove')}
          isDanger
          onClose={close}
          onConfirm={() => call(desktop.removeSerialReader, { readerId: reader.id })}
        >
          {t('readers.serial.removeBody')}
        </ConfirmDialog>
      )}
    </Card>
  );
}

export default function ReadersPage(): ReactNode {
  const { readers, faults } = useReaders();
  const [isAdding, setAdding] = useState(false);
  // Here a tap is a test of the reader, and must not lead away to its holder's page.
  useTaps(clearNotices, { isFallback: true });
  const call = useCall();
  useEffect(() => {
    const list = (isOn: boolean): void =>
      // Refused once the console has locked, and main has then stopped it already.
      void call(desktop.listSerialPorts, { isOn }).catch(() => undefined);
    list(true);
    return () => list(false);
  }, [call]);

  return (
    <Page
      title={t('readers.title')}
      summary={t('readers.summary')}
      actions={<NewButton label={t('readers.serial.add')} onPress={() => setAdding(true)} />}
    >
      {faults.map(({ driver, cause }) => (
        <Alert key={driver} tone="neutral">
          <Stack gap={0}>
            {t(`readers.faults.${driver}`)}
            {cause && <Note>{cause}</Note>}
          </Stack>
        </Alert>
      ))}
      {readers.map((reader) => (
        <ReaderCard key={reader.id} reader={reader} />
      ))}
      {isAdding && <AddSerialDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
