import { MessageSquare, UserRound, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { devices, isReachable, stationMessages, type Device } from '#contract/sync/devices';
import { formatTime, t, textOr, useMay, useOperation, useWrite } from '#renderer/core';
import { PersonPicker } from '#renderer/features/people/users';
import {
  Button,
  Card,
  Details,
  Dialog,
  Item,
  ItemList,
  Loaded,
  notifyFailure,
  Pill,
  Row,
  Stack,
} from '#renderer/ui';
import { formatMinutes, namesOf, sourcesOf, systemOf } from '../describe.tsx';
import { MessageDialog } from '../MessageDialog.tsx';

type Line = [string, ReactNode];

export function DetailsCard({ device }: { device: Device }): ReactNode {
  const { compliance, station, lastSeenAt } = device;
  const lines: (Line | false)[] = [
    !!station && [t('devices.signedIn'), namesOf(device.signedIn)],
    [t('devices.fields.location'), device.location],
    device.kind === 'workstation' && [t('devices.group'), device.workstationGroupName],
    device.isAutoLogin && [t('devices.fields.autoLogin'), t('devices.isAutoLogin')],
    [t('devices.fields.system'), systemOf(device)],
    [t('devices.fields.serial'), device.serial],
    !!compliance && [
      t('intune.compliance'),
      textOr(`intune.compliances.${compliance}`, compliance),
    ],
    !!station && [t('stations.key'), station.fingerprint],
    [t('devices.knownFrom'), sourcesOf(device)],
    [t('devices.lastSeen'), lastSeenAt && formatTime(lastSeenAt)],
  ];
  return (
    <Card title={t('devices.details')}>
      <Details items={lines.filter((line) => line !== false)} />
    </Card>
  );
}

export function FactsCard({ facts }: { facts: NonNullable<Device['facts']> }): ReactNode {
  const allowed = facts.allowedCommands.map((name) => textOr(`deviceCommands.names.${name}`, name));
  return (
    <Card title={t('devices.facts.title')}>
      <Details
        items={[
          [t('devices.facts.reportedAt'), formatTime(facts.reportedAt)],
          [t('devices.facts.screen'), t(`devices.facts.screens.${facts.screen}`)],
          [t('devices.facts.version'), facts.version],
          [t('devices.facts.uptime'), formatMinutes(Math.floor(facts.uptimeSeconds / 60))],
          [t('devices.facts.readers'), facts.readers.join(', ')],
          [
            t('devices.facts.allowed'),
            facts.policyFault ?? (allowed.join(', ') || t('devices.facts.noneAllowed')),
          ],
        ]}
      />
    </Card>
  );
}

export function UsersCard({ device }: { device: Device }): ReactNode {
  const write = useWrite();
  const [isAdding, setAdding] = useState(false);
  const { deviceId, users, kind } = device;
  const mayChange = useMay()(devices.saveUsers) && !device.sources.includes('enrolment');
  const ids = users.map(({ uniqueUserId }) => uniqueUserId);
  const save = (uniqueUserIdList: string[]): void => {
    setAdding(false);
    write(devices.saveUsers, { deviceId, uniqueUserIdList }).catch(notifyFailure);
  };
  const add = mayChange && (
    <Button isSmall onPress={() => setAdding(true)}>
      {t('devices.users.add')}
    </Button>
  );
  return (
    <Card title={t('devices.users.title')} actions={add} isFlush>
      <ItemList
        firstUse={{
          icon: UserRound,
          title: t('devices.users.none'),
          hint: t(`devices.users.hint.${kind}`),
        }}
        isCompact
      >
        {users.map(({ uniqueUserId, fullName, userName }) => (
          <Item
            key={uniqueUserId}
            icon={UserRound}
            title={<Link to={paths.person(uniqueUserId)}>{fullName}</Link>}
            note={userName}
          >
            {mayChange && (
              <Button
                isSmall
                variant="quiet"
                icon={X}
                aria-label={t('table.removeFilter', { label: fullName })}
                onPress={() => save(ids.filter((id) => id !== uniqueUserId))}
              />
            )}
          </Item>
        ))}
      </ItemList>
      {isAdding && (
        <Dialog title={t('devices.users.add')} onClose={() => setAdding(false)}>
          <Stack>
            <p>{t(`devices.users.hint.${kind}`)}</p>
            <PersonPicker
              label={t('attendance.person')}
              onPick={(user) => save([...ids, user.uniqueUserId])}
            />
            <Row justify="end">
              <Button onPress={() => setAdding(false)}>{t('common.cancel')}</Button>
            </Row>
          </Stack>
        </Dialog>
      )}
    </Card>
  );
}

export function MessagesCard({ device }: { device: Device }): ReactNode {
  const { deviceId, deviceName } = device;
  const [isWriting, setWriting] = useState(false);
  const action = isReachable(device) && (
    <Button isSmall onPress={() => setWriting(true)}>
      {t('stationMessages.send')}
    </Button>
  );
  return (
    <Card title={t('stationMessages.title')} actions={action} isFlush>
      <Loaded query={useOperation(stationMessages.list, { deviceId })}>
        {({ rows }) => (
          <ItemList firstUse={{ icon: MessageSquare, title: t('stationMessages.none') }}>
            {rows.map(({ stationMessageId, text, sender, to, sentAt, readBy }) => (
              <Item
                key={stationMessageId}
                icon={MessageSquare}
                title={text}
                note={t('stationMessages.line', { sender, to, time: formatTime(sentAt) })}
              >
                <Pill tone={readBy ? 'good' : 'neutral'}>
                  {t(readBy ? 'stationMessages.read' : 'stationMessages.unread')}
                </Pill>
              </Item>
            ))}
          </ItemList>
        )}
      </Loaded>
      {isWriting && (
        <MessageDialog to={{ deviceId }} name={deviceName} onClose={() => setWriting(false)} />
      )}
    </Card>
  );
}
