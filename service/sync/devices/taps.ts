// Tapping in and out at a workstation, and the record that each tap leaves.
import { refusal } from '#contract/platform/core';
import { workstation } from '#contract/sync/devices';
import { badgeWithId } from '#service/methods/badges';
import { requireApprovedStation, signingKey } from '#service/people/stations';
import { signedInUser, subjectOf } from '#service/people/users';
import {
  handle,
  orderedId,
  type Handler,
  type Reaction,
  type WriteContext,
} from '#service/platform/core';
import { endSession } from '#service/sign-in/sessions';
import { callingDevice, reachableDevices } from './device.ts';
import { messagesWaitingAt } from './messages.ts';
import { doesTapSignOut } from './rule.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    attendance: {
      id: string;
      userId: string;
      deviceId: string;
      sessionId: string;
      tappedInAt: number;
      leftAt: number | null;
      ending: 'tap' | 'signOut' | null;
    };
  }
}

export const noteTapIn: Reaction = async (context, { subject, detail }) => {
  const { db, now, request } = context;
  const wasTap = String(detail?.factors).split(',').includes('badge') && !detail?.applicationId;
  const device = wasTap && (await callingDevice(context));
  if (!device || !subject) return;
  const session = await db
    .selectFrom('sessions')
    .leftJoin('attendance', 'attendance.sessionId', 'sessions.id')
    .select('sessions.id')
    .where('sessions.userId', '=', subject.id)
    .where('stationKey', '=', signingKey(request))
    .where('startedAt', '=', now)
    .where('attendance.id', 'is', null)
    .executeTakeFirst();
  if (!session) return;
  const visit = { userId: subject.id, deviceId: device.id, sessionId: session.id, tappedInAt: now };
  await db
    .insertInto('attendance')
    .values({ id: orderedId(now), ...visit })
    .execute();
};

async function noteLeaving({ db, actor, now }: WriteContext, ending: 'tap' | 'signOut') {
  await db
    .updateTable('attendance')
    .set({ leftAt: now, ending })
    .where('sessionId', '=', actor.sessionId ?? '')
    .execute();
}

export const noteSignOut: Reaction = (context) => noteLeaving(context, 'signOut');

/** Nobody knows when a person left whose locked session someone else cleared away. */
export const noteTakeOver: Reaction = async (context, { detail }) => {
  if (detail?.endedBy === 'takeOver') await noteLeaving(context, 'signOut');
};

export const tapHandlers: Handler[] = [
  handle(workstation.here, async (_, context) => {
    const device = await callingDevice(context, reachableDevices);
    if (!device) return { tapSignsOut: false, isAutoLogin: false, messages: [] };
    return {
      tapSignsOut: await doesTapSignOut(context, device),
      isAutoLogin: device.isAutoLogin === 1,
      messages: await messagesWaitingAt(context, device),
    };
  }),

  handle(workstation.tapOut, async (tapped, context) => {
    await requireApprovedStation(context);
    const device = await callingDevice(context, reachableDevices);
    if (!device || !(await doesTapSignOut(context, device))) throw refusal('tapDoesNotSignOut');
    const user = await signedInUser(context);
    // A lost or paused badge will do, since leaving gives nobody anything.
    const badge = await badgeWithId(context, tapped);
    if (badge?.userId !== user.id) return { isSignedOut: false, isKnown: badge !== undefined };

    await noteLeaving(context, 'tap');
    await endSession(context, context.actor.sessionId ?? '');
    context.audit({ subject: subjectOf(user), detail: { deviceName: device.name } });
    return { isSignedOut: true, isKnown: true };
  }),

  handle(workstation.isOwnBadge, async (tapped, context) => {
    if (!(await callingDevice(context, reachableDevices))) throw refusal('stationNotApproved');
    return { isOwn: (await badgeWithId(context, tapped))?.userId === context.actor.id };
  }),
];
