import { randomUUID } from 'node:crypto';
import { enrolmentLine } from '#contract/epcs';
import { headers, invalidFields, message } from '#contract/platform/core';
import { mayCapture } from '#service/methods/biometrics';
import { findGroup } from '#service/people/groups';
import { signingKey, stationWithKey } from '#service/people/stations';
import { findUser, fullName, presentUser } from '#service/people/users';
import { handle, type Handler } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { findEntry } from '../roster/prescriber.ts';
import { circumstancesOf, presentEntry } from '../roster/standing.ts';
import { isSeatHolderThemself } from '../seats/signer.ts';
import { readEpcsSettings, saveEpcsSettings } from '../settings.ts';
import { leaveDesk, otherDesks, seatAtDesk, skip, takeUp } from './desks.ts';
import { lineIn, queueOf, stepsOf } from './steps.ts';

const mostLines = 50;

export function lineHandlers(factors: Factors): Handler[] {
  return [
    handle(enrolmentLine.list, async (_, context) => {
      const rows = (await readEpcsSettings(context)).lines.map(async (line) => ({
        ...line,
        groupName: line.groupId && (await findGroup(context, line.groupId)).name,
        waiting: (await queueOf(context, factors, line)).total,
      }));
      return { rows: await Promise.all(rows) };
    }),

    handle(enrolmentLine.save, async ({ lineId, steps, ...fields }, context) => {
      const settings = await readEpcsSettings(context);
      const before = lineId ? lineIn(settings, lineId) : undefined;
      if (fields.groupId) await findGroup(context, fields.groupId);
      if (fields.groupId && steps.length === 0)
        throw invalidFields({ steps: message('fields', 'stepNeeded') });
      if (!before && settings.lines.length >= mostLines)
        throw invalidFields({ name: message('fields', 'tooManyLines', { limit: mostLines }) });
      const line = { lineId: lineId ?? randomUUID(), steps: [...new Set(steps)], ...fields };
      const lines = before
        ? settings.lines.map((other) => (other === before ? line : other))
        : [...settings.lines, line];
      await saveEpcsSettings(context, { lines });
      const changes = {
        steps: { before: before?.steps.join(', ') ?? null, after: line.steps.join(', ') },
      };
      context.audit({ subject: { id: line.lineId, name: line.name }, changes });
      return line;
    }),

    handle(enrolmentLine.remove, async ({ lineId }, context) => {
      const settings = await readEpcsSettings(context);
      const line = lineIn(settings, lineId);
      await saveEpcsSettings(context, { lines: settings.lines.filter((other) => other !== line) });
      context.audit({
        subject: { id: lineId, name: line.name },
        changes: { line: { before: line.name, after: null } },
      });
    }),

    handle(enrolmentLine.checkStation, async (_, context) => {
      const { request, now } = context;
      const station = await stationWithKey(context, signingKey(request) ?? '');
      return {
        isApproved: station?.status === 'approved',
        mayCapture: !!station && (await mayCapture(context, station)),
        mayWitness: await isSeatHolderThemself(context, factors),
        clockOffBySeconds: Math.round(
          ((Number(request?.header(headers.stationTime)) || now) - now) / 1000,
        ),
      };
    }),

    handle(enrolmentLine.queue, async ({ lineId, ...filter }, context) => {
      const line = lineIn(await readEpcsSettings(context), lineId);
      const { users, total } = await queueOf(context, factors, line, filter);
      const elsewhere = (await otherDesks(context).execute()).map(({ userId }) => userId);
      const rows = users.map((user) => ({
        uniqueUserId: user.id,
        fullName: fullName(user),
        userName: user.userName,
        isAtOtherDesk: elsewhere.includes(user.id),
      }));
      return { rows, total };
    }),

    handle(enrolmentLine.open, async ({ lineId, uniqueUserId }, context) => {
      const around = await circumstancesOf(context);
      const [line, user] = [lineIn(around, lineId), await findUser(context, uniqueUserId)];
      const entry = line.groupId ? undefined : await findEntry(context, user.id);
      return {
        user: await presentUser(context, user),
        prescriber: entry ? presentEntry(entry, around) : null,
        mode: around.rules?.mode ?? null,
        steps: await stepsOf(context, factors, line, { user, entry }),
        otherDesk: await seatAtDesk(context, user.id),
        tokenModels: around.rules?.tokenModels.map(({ model }) => model) ?? [],
      };
    }),

    handle(enrolmentLine.leave, (_, context) => leaveDesk(context).then(() => ({}))),

    handle(enrolmentLine.skip, async ({ uniqueUserId, step, isSkipped }, context) => {
      await (isSkipped ? skip : takeUp)(context, (await findUser(context, uniqueUserId)).id, step);
    }),
  ];
}
