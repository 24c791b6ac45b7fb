// What a session has proved, and what an application's policy still wants of it.
import type { FactorName } from '../../contract/factors/index.ts';
import { secondFactorsAfter, type Ruling } from '../sessions/index.ts';

/** Any one of these brings the person a step closer. Null when the ruling is met. */
export function stillWanted(ruling: Ruling, proven: FactorName[]): FactorName[] | null {
  const following = ruling.first
    .filter((name) => proven.includes(name))
    .map((first) => secondFactorsAfter(ruling, first));
  if (following.some((second) => !second || second.some((name) => proven.includes(name))))
    return null;
  const wanted = following.length > 0 ? following.flatMap((second) => second ?? []) : ruling.first;
  // A badge is taken only at sign-in.
  return [...new Set(wanted)].filter((name) => name !== 'badge');
}
