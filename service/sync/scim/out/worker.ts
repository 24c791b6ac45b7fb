import { setTimeout as pause } from 'node:timers/promises';
import type { Worker, Runtime } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import type { Candidate } from './pass.ts';

const lookEveryMs = 1000;
const mostAtOnce = 8;

/** Those that are due, or whose company has done anything since their last run. */
function findCandidates({ installation }: Runtime, now: number): Promise<Candidate[]> {
  return installation
    .selectFrom('provisioners')
    .innerJoin('auditHeads', 'auditHeads.companyId', 'provisioners.companyId')
    .innerJoin('companies', 'companies.companyId', 'provisioners.companyId')
    .selectAll('provisioners')
    .select('sequence')
    .where('companies.status', '=', 'active')
    .where('isEnabled', '=', 1)
    .where('heldUntil', '<=', now)
    .where((row) =>
      row.or([
        row('dueAt', '<=', now),
        row('lockEndsAt', '<=', now),
        row('sequence', '>', row.ref('seenSequence')),
      ]),
    )
    .execute();
}

/** It looks at most once a second, however many commits call it. */
export function provisioningWorker({ decide }: SignInRules): Worker {
  let lookedAt = 0;

  return async (runtime, stopping) => {
    const underWay = new Map<string, Promise<unknown>>();
    const waiting: Candidate[] = [];
    const faults: unknown[] = [];

    const start = (candidate: Candidate): void => {
      const run = import('./pass.ts')
        .then(({ runFor }) => runFor(runtime, decide, candidate, stopping))
        .catch((fault: unknown) => faults.push(fault))
        .finally(() => underWay.delete(candidate.applicationId));
      underWay.set(candidate.applicationId, run);
    };

    try {
      // It keeps looking while runs are under way, so that a slow application holds up no other.
      do {
        const now = runtime.clock();
        if (waiting.length === 0 && Math.abs(now - lookedAt) >= lookEveryMs) {
          const busy = new Set(underWay.keys());
          const candidates = await findCandidates(runtime, (lookedAt = now));
          waiting.push(...candidates.filter(({ applicationId }) => !busy.has(applicationId)));
        }
        waiting.splice(0, mostAtOnce - underWay.size).forEach(start);
        if (underWay.size > 0)
          await Promise.race([...underWay.values(), pause(lookEveryMs, null, { ref: false })]);
      } while (underWay.size + waiting.length > 0 && !stopping.aborted);
    } finally {
      await Promise.allSettled(underWay.values());
    }
    if (faults.length > 0) throw faults[0];
  };
}
