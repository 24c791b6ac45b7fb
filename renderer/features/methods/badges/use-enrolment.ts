import { useRef, useState } from 'react';
import {
  badges,
  isCutUid,
  sameBadge,
  type Badge,
  type BadgeId,
  type Holding,
} from '#contract/methods/badges';
import type { Tap } from '#contract/methods/readers';
import type { User } from '#contract/people/users';
import { companies } from '#contract/platform/companies';
import { failureOf, type InputOf } from '#contract/platform/core';
import { t, useWrite, type Call } from '#renderer/core';

export type EnrolRequest = InputOf<typeof badges.enrol>;

/** Why the operator must agree before the badge is enrolled. */
export interface Concerns {
  /** The badge stands in someone's name. */
  holding: Holding | undefined;
  lookAlikes: Holding[];
  /** The one badge that the person may have, which this one would take the place of. */
  displaced: Badge | undefined;
  /** A working badge would end, and the typed one in its place cannot sign in yet. */
  leavesGap: boolean;
  isCut: boolean;
}

export type Step =
  | { name: 'firstTap'; problem?: string }
  | { name: 'secondTap'; first: BadgeId; problem?: string }
  | { name: 'saving' }
  | { name: 'review'; request: EnrolRequest; concerns: Concerns };

export interface Purpose {
  user: User;
  replaces?: Badge | undefined;
  expiresAt?: string | undefined;
}

/** A loan that has ended frees its badge, and one's own badge is no matter for a transfer. */
export function standsInTheWay(match: Holding | null | undefined, user: User): Holding | undefined {
  if (!match || match.badge.status === 'expired') return undefined;
  return match.holder.uniqueUserId !== user.uniqueUserId || match.badge.status === 'lost'
    ? match
    : undefined;
}

async function findConcerns(
  call: Call,
  { user, replaces, expiresAt }: Purpose,
  id: BadgeId,
  isTyped: boolean,
): Promise<Concerns> {
  const [{ match, lookAlikes }, held, settings] = await Promise.all([
    call(badges.lookUp, id),
    call(badges.list, { uniqueUserId: user.uniqueUserId }),
    call(companies.settings, {}),
  ]);
  const working = held.rows.filter(({ status }) => status !== 'lost' && status !== 'expired');
  const isTheirs = working.some((badge) => badge.badgeId === match?.badge.badgeId);
  const typedTwin = working.find(
    (badge) =>
      badge.status === 'unconfirmed' &&
      lookAlikes.some((alike) => alike.badge.badgeId === badge.badgeId),
  );
  const onlySlot = settings.allowMultipleAccessBadges
    ? undefined
    : working.find((badge) => !badge.expiresAt === !expiresAt);
  const displaced = replaces || isTheirs ? undefined : (typedTwin ?? onlySlot);
  return {
    holding: standsInTheWay(match, user),
    lookAlikes: lookAlikes.filter(
      ({ badge }) => badge.badgeId !== (replaces ?? displaced)?.badgeId,
    ),
    displaced,
    leavesGap: isTyped && (replaces ?? displaced)?.status === 'active',
    isCut: isCutUid(id),
  };
}

interface Enrolment {
  step: Step;
  hear(tap: Tap): void;
  restart(problem?: string): void;
  /** Enrols at once, or moves to the review. Rejects with the service's refusal. */
  propose(
    id: BadgeId,
    source: Pick<EnrolRequest, 'sourceType' | 'format' | 'printedNumber'>,
  ): Promise<void>;
  enrol(request: EnrolRequest): Promise<void>;
}

/** Two taps that agree show that the number is the card's own, and that it was read whole. */
export function useEnrolment(
  purpose: Purpose,
  firstTap: BadgeId | undefined,
  onEnrolled: (badge: Badge) => void,
): Enrolment {
  const write = useWrite();
  const [step, setStep] = useState<Step>(
    firstTap ? { name: 'secondTap', first: firstTap } : { name: 'firstTap' },
  );
  // Taps can come faster than renders.
  const latest = useRef(step);
  const moveTo = (next: Step): void => setStep((latest.current = next));

  const enrol: Enrolment['enrol'] = async (request) =>
    onEnrolled(await write(badges.enrol, request));

  const propose: Enrolment['propose'] = async (id, source) => {
    const concerns = await findConcerns(write, purpose, id, source.sourceType === 'Manual');
    const { holding, lookAlikes, displaced, leavesGap, isCut } = concerns;
    const request: EnrolRequest = {
      ...id,
      ...source,
      uniqueUserId: purpose.user.uniqueUserId,
      expiresAt: purpose.expiresAt,
      replaces: (purpose.replaces ?? displaced)?.badgeId,
      transferFrom: holding?.badge.badgeId,
    };
    if (holding || displaced || leavesGap || isCut || lookAlikes.length > 0)
      moveTo({ name: 'review', request, concerns });
    else await enrol(request);
  };

  const hear = ({ badge, problem, format }: Tap): void => {
    const current = latest.current;
    if (current.name === 'saving' || current.name === 'review') return;
    if (!badge) return moveTo({ name: 'firstTap', problem: t(`readers.problems.${problem}`) });
    if (current.name === 'firstTap') return moveTo({ name: 'secondTap', first: badge });
    if (!sameBadge(badge, current.first))
      return moveTo({ name: 'firstTap', problem: t('badges.enrol.mismatch') });

    moveTo({ name: 'saving' });
    propose(badge, { sourceType: 'Reader', format }).catch((error: unknown) =>
      moveTo({ name: 'firstTap', problem: failureOf(error).message }),
    );
  };

  return {
    step,
    hear,
    propose,
    enrol,
    restart: (problem) => moveTo({ name: 'firstTap', problem }),
  };
}
