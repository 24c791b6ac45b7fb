import type { ReactNode } from 'react';
import { useMatch } from 'react-router-dom';
import { badges, type Holding } from '#contract/methods/badges';
import { users, type User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { t, useMay, useOperation } from '#renderer/core';
import { PersonPicker } from '#renderer/features/people/users';
import { Button, Dialog, Row, Stack, Text } from '#renderer/ui';
import { LookAlikeAlerts } from './Concerns.tsx';

interface UnknownBadgeDialogProps {
  number: string;
  lookAlikes: Holding[];
  onPick: (user: User) => void;
  onClose: () => void;
}

export function UnknownBadgeDialog({
  number,
  lookAlikes,
  onPick,
  onClose,
}: UnknownBadgeDialogProps): ReactNode {
  const mayEnrol = useMay()(badges.enrol);
  const openId = useMatch(paths.person(':id'))?.params.id;
  const openPerson = useOperation(users.get, openId ? { uniqueUserId: openId } : null).data;
  return (
    <Dialog title={t('badges.unknown.title')} onClose={onClose}>
      <Stack>
        <Text muted>{t('badges.unknown.body', { number })}</Text>
        <LookAlikeAlerts lookAlikes={lookAlikes} />
        {mayEnrol && <PersonPicker label={t('badges.unknown.pick')} onPick={onPick} />}
        <Row justify="end">
          <Button onPress={onClose}>{t('common.close')}</Button>
          {mayEnrol && openPerson?.canManage && (
            <Button variant="primary" onPress={() => onPick(openPerson)}>
              {t('badges.unknown.enrolFor', { name: openPerson.fullName })}
            </Button>
          )}
        </Row>
      </Stack>
    </Dialog>
  );
}
