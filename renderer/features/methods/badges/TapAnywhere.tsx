import { useQueryClient } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { badgeNumber, badges, type BadgeId, type Holding } from '#contract/methods/badges';
import type { Tap } from '#contract/methods/readers';
import { users, type User } from '#contract/people/users';
import { paths } from '#contract/platform/core';
import { keyOf, t, useMay, useTaps, useWrite } from '#renderer/core';
import { clearNotices, notify, notifyFailure } from '#renderer/ui';
import { EnrolDialog } from './EnrolDialog.tsx';
import { UnknownBadgeDialog } from './UnknownBadgeDialog.tsx';

interface Unknown {
  id: BadgeId;
  number: string;
  lookAlikes: Holding[];
  /** Whom the operator has chosen to enrol it for. */
  user?: User;
}

/** Opens the holder's page for a tap that nothing else wants, and offers to enrol an unknown badge. */
export function TapAnywhere(): ReactNode {
  const write = useWrite();
  const may = useMay();
  const client = useQueryClient();
  const navigate = useNavigate();
  const [unknown, setUnknown] = useState<Unknown | null>(null);
  const newestTap = useRef<Tap>(undefined);

  const open = (user: User): void => {
    // The lookup has brought the person along, so their page need not wait for a second answer.
    client.setQueryData(keyOf(users.get, { uniqueUserId: user.uniqueUserId }), user);
    const path = paths.person(user.uniqueUserId);
    void navigate(path, { replace: location.pathname === path, flushSync: true });
  };

  const answer = async (tap: Tap): Promise<void> => {
    newestTap.current = tap;
    clearNotices();
    if (!tap.badge) return notify('caution', t(`readers.problems.${tap.problem}`));
    const { match, lookAlikes } = await write(badges.lookUp, tap.badge);
    if (newestTap.current !== tap) return;
    if (!match)
      return setUnknown({ id: tap.badge, number: badgeNumber(tap.badge, tap.format), lookAlikes });

    const { badge, holder } = match;
    const name = holder.fullName;
    setUnknown(null);
    open(holder);
    if (badge.status === 'lost' || badge.status === 'expired' || badge.status === 'paused') {
      notify('caution', t(`badges.tapped.${badge.status}`, { name }));
    } else if (badge.status === 'unconfirmed' && may(badges.enrol) && holder.canManage) {
      await write(badges.enrol, {
        ...tap.badge,
        uniqueUserId: holder.uniqueUserId,
        sourceType: 'Reader',
        format: tap.format,
      });
      notify('good', t('badges.enrol.done.confirm', { name }));
    }
  };
  const hear = (tap: Tap): void => void answer(tap).catch(notifyFailure);

  useTaps(hear, { isFallback: true, isEnabled: may(badges.lookUp) });
  // The offer is no form to protect: the next person's tap simply takes its place.
  useTaps(hear, { isEnabled: unknown !== null && !unknown.user });

  if (!unknown) return null;
  const close = (): void => setUnknown(null);
  if (unknown.user)
    return <EnrolDialog user={unknown.user} firstTap={unknown.id} onClose={close} />;
  return (
    <UnknownBadgeDialog
      number={unknown.number}
      lookAlikes={unknown.lookAlikes}
      onClose={close}
      onPick={(user) => {
        open(user);
        setUnknown({ ...unknown, user });
      }}
    />
  );
}
