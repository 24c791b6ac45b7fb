import { refusal } from '#contract/platform/core';
import { clockPath, server } from '#contract/platform/server';
import { runsInstallation } from '#service/platform/companies';
import {
  type AttentionSource,
  handleInParts,
  isoTime,
  minutes,
  type ClockWatch,
  type Handler,
  type ReadContext,
} from '#service/platform/core';

/** How old the time on the screen may be, when someone says that it is right. */
const shownFor = minutes(10);

async function demandOperator(context: ReadContext): Promise<void> {
  if (!(await runsInstallation(context))) throw refusal('forbidden');
}

export const clockAttention = (watch: ClockWatch): AttentionSource => ({
  position: 10,
  kind: 'clockJumped',
  permission: 'installation.manage',
  link: clockPath,
  count: () => Promise.resolve(Number(watch.reading.needsConfirming)),
});

export const clockHandlers: Handler[] = [
  handleInParts(server.clock, async (_, { runtime, caller }) => {
    await demandOperator(runtime.read(caller));
    const { now, expected, needsConfirming } = runtime.clockWatch.reading;
    return { now: isoTime(now), expected: isoTime(expected), needsConfirming };
  }),

  handleInParts(server.confirmClock, async (shown, { runtime, caller }) => {
    const { now, expected } = runtime.clockWatch.reading;
    await runtime.write(caller, 'clockConfirmed', async (context) => {
      await demandOperator(context);
      if (Math.abs(Date.parse(shown.now) - now) > shownFor) throw refusal('clockMovedAgain');
      context.audit({ changes: { time: { before: isoTime(expected), after: isoTime(now) } } });
    });
    await runtime.clockWatch.confirm();
  }),
];
