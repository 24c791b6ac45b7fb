import { useEffect, useRef, useState } from 'react';
import {
  launcher,
  opensInBrowser,
  type LauncherEntry,
  type LaunchOutcome,
} from '#contract/access/launcher';
import { desktop } from '#contract/hosting/desktop';
import { failureOf, refusal, type Failure } from '#contract/platform/core';
import type { Challenge } from '#contract/sign-in/factors';
import { t, useCall, useConsoleState } from '#renderer/core';
import { clearSuccesses, notify } from '#renderer/ui';
import type { LaunchRequest } from './request.ts';

export type Phase =
  | { name: 'working' | 'done' }
  | { name: 'credentialNeeded'; entry: LauncherEntry }
  | { name: 'proofNeeded'; challenges: Challenge[] }
  | { name: 'failed'; failure: Failure };

function tell(name: string, outcome: LaunchOutcome): void {
  // The lock or the person closed it, and so they know.
  if (outcome.name === 'interrupted') return;
  const text = t(`launcher.outcomes.${outcome.name}`, { replace: { ...outcome, name } });
  notify(outcome.name === 'done' ? 'good' : 'caution', text);
}

/** Begins at once, and again at `retry`. */
export function useLaunch(request: LaunchRequest | undefined): { phase: Phase; retry: () => void } {
  const call = useCall();
  const { isHosted } = useConsoleState();
  const [phase, setPhase] = useState<Phase>({ name: 'working' });

  async function launch(): Promise<Phase> {
    clearSuccesses();
    if (!request) throw refusal('applicationNotFound');
    const { applicationId, actingFor } = request;
    const rows = (await call(launcher.list, {})).rows.filter(
      (row) => row.applicationId === applicationId,
    );
    // One that is not listed is still asked for, so that the service says why.
    const entry = rows.find((row) => row.actingFor?.uniqueUserId === actingFor) ?? rows[0];
    const name = entry?.name ?? '';

    if (isHosted) {
      if (entry && !opensInBrowser(entry.kind))
        throw refusal('launchNeedsConsole', { application: name });
      location.replace((await call(launcher.address, { applicationId })).url);
      return { name: 'working' };
    }
    if (entry && opensInBrowser(entry.kind)) {
      await call(desktop.launchInBrowser, { applicationId });
      notify('good', t('launcher.inBrowser', { name }));
      return { name: 'done' };
    }
    if (entry?.credential && entry.credential !== 'saved' && !entry.actingFor && !actingFor)
      return { name: 'credentialNeeded', entry };

    const step = await call(desktop.launch, request);
    if (step.state === 'proofNeeded') return { name: 'proofNeeded', challenges: step.challenges };
    tell(name, step.outcome);
    return { name: 'done' };
  }

  const run = (): void =>
    void launch().then(setPhase, (error: unknown) =>
      setPhase({ name: 'failed', failure: failureOf(error) }),
    );
  // Effects run again when the console is unlocked, which must not open it a second time.
  const hasBegun = useRef(false);
  useEffect(() => {
    if (!hasBegun.current) run();
    hasBegun.current = true;
  });

  return {
    phase,
    retry() {
      setPhase({ name: 'working' });
      run();
    },
  };
}
