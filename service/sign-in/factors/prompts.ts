import { randomUUID } from 'node:crypto';
import { refusal } from '#contract/platform/core';
import {
  isBiometric,
  type FactorName,
  type Prompt,
  type PromptState,
} from '#contract/sign-in/factors';
import { isOneOf, type SelectionHook, type UserRow } from '#service/people/users';
import {
  dropOlder,
  hashToken,
  hours,
  inSteps,
  minutes,
  type InstallationDb,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import type { Occasion, Rejection } from './factor.ts';

/** A code or a push that has been sent to someone, or a capture that has been asked of them. */
export interface PromptRow {
  /** The hash of the id that the asker holds. A phone knows a push by this. */
  idHash: string;
  userId: string;
  factor: FactorName;
  occasionKey: string;
  purpose: Occasion['purpose'];
  askedBy: string | null;
  applicationId: string | null;
  address: string;
  /** The code, or the number of a visual push. */
  sealedSecret: string | null;
  state: 'waiting' | 'approved' | 'denied' | 'used' | 'withdrawn';
  wrongTries: number;
  /** What approved it, where its factor notes that. */
  deviceId: string | null;
  sentAt: number;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    prompts: PromptRow;
  }
}

/** Whoever has a password must not be able to wear its owner down with requests. */
const flood = { mostUnaccepted: 5, mostCaptures: 20, minutes: 10 };

export const promptsOf = ({ db }: ReadContext, userId: string) =>
  db.selectFrom('prompts').selectAll().where('userId', '=', userId).orderBy('sentAt', 'desc');

export async function setPromptState(
  { db }: WriteContext,
  { idHash }: Pick<PromptRow, 'idHash'>,
  change: Partial<Pick<PromptRow, 'state' | 'wrongTries' | 'deviceId' | 'expiresAt'>>,
): Promise<void> {
  await db.updateTable('prompts').set(change).where('idHash', '=', idHash).execute();
}

async function refuseIfFlooding(
  context: ReadContext,
  user: UserRow,
  factor: FactorName,
  restMs: number,
): Promise<void> {
  const { now } = context;
  const recent = await promptsOf(context, user.id)
    .where('sentAt', '>', now - minutes(flood.minutes))
    // Not those from a time when the clock was ahead, which would count for as long again.
    .where('sentAt', '<=', now + minutes(1))
    .where('state', 'not in', ['approved', 'used'])
    .execute();
  // A capture disturbs nobody, and trouble with a camera must not use up the other ways in.
  const unaccepted = recent.filter((prompt) => isBiometric(prompt.factor) === isBiometric(factor));
  const wait = (unaccepted.find((prompt) => prompt.factor === factor)?.sentAt ?? 0) + restMs - now;
  if (wait > 0) throw refusal('resendTooSoon', { seconds: Math.ceil(wait / 1000) });
  const oldest = unaccepted[(isBiometric(factor) ? flood.mostCaptures : flood.mostUnaccepted) - 1];
  if (oldest) {
    const left = flood.minutes - Math.floor((now - oldest.sentAt) / minutes(1));
    throw refusal('tooManyPrompts', { minutes: left });
  }
}

/** Takes the place of whatever was sent for the same occasion. */
export async function openPrompt(
  context: WriteContext,
  user: UserRow,
  occasion: Occasion,
  what: {
    factor: FactorName;
    secret?: string | undefined;
    lastsSeconds: number;
    restSeconds?: number;
  },
): Promise<Prompt> {
  const { db, now, keyring } = context;
  await refuseIfFlooding(context, user, what.factor, (what.restSeconds ?? 0) * 1000);
  await db
    .updateTable('prompts')
    .set({ state: 'withdrawn' })
    .where('userId', '=', user.id)
    .where('occasionKey', '=', occasion.key)
    .where('state', '=', 'waiting')
    .execute();

  const promptId = randomUUID();
  const idHash = hashToken(promptId);
  await db
    .insertInto('prompts')
    .values({
      idHash,
      userId: user.id,
      factor: what.factor,
      occasionKey: occasion.key,
      purpose: occasion.purpose,
      askedBy: occasion.askedBy,
      applicationId: occasion.applicationId ?? null,
      address: occasion.place.address,
      sealedSecret: what.secret === undefined ? null : keyring.seal(what.secret, idHash),
      state: 'waiting',
      wrongTries: 0,
      sentAt: now,
      expiresAt: now + what.lastsSeconds * 1000,
    })
    .execute();
  return { promptId, expiresIn: what.lastsSeconds };
}

/** Uses up a prompt that has been approved somewhere else. */
export async function takeApproval(
  context: WriteContext,
  user: UserRow | undefined,
  { factor, promptId, occasion }: { factor: FactorName; promptId: string; occasion: Occasion },
  answeredBy?: (deviceId: string) => void,
): Promise<Rejection | null> {
  const prompt = await promptsOf(context, user?.id ?? '')
    .where('idHash', '=', hashToken(promptId))
    .where('occasionKey', '=', occasion.key)
    .where('factor', '=', factor)
    .executeTakeFirst();
  if (prompt?.state === 'denied') return 'promptDenied';
  if (!prompt || prompt.expiresAt <= context.now) return 'promptExpired';
  if (prompt.state === 'waiting') return 'stillWaiting';
  if (prompt.state !== 'approved') return 'promptExpired';
  await setPromptState(context, prompt, { state: 'used' });
  if (prompt.deviceId) answeredBy?.(prompt.deviceId);
  return null;
}

export function secretOf({ keyring }: ReadContext, prompt: PromptRow): string | undefined {
  return prompt.sealedSecret === null
    ? undefined
    : keyring.open(prompt.sealedSecret, prompt.idHash);
}

export function stateOf(prompt: PromptRow, now: number): PromptState {
  if (prompt.state === 'denied') return 'denied';
  if (prompt.state === 'approved' || prompt.state === 'used') return 'approved';
  return prompt.state === 'waiting' && prompt.expiresAt > now ? 'waiting' : 'expired';
}

export function promptWithId(
  installation: InstallationDb,
  promptId: string,
): Promise<(PromptRow & { companyId: string }) | undefined> {
  return installation
    .selectFrom('prompts')
    .selectAll()
    .where('idHash', '=', hashToken(promptId))
    .executeTakeFirst();
}

/** For when the device or the address that they went to is no longer the person's. */
export const withdrawPrompts: SelectionHook = (context, users) =>
  context.db
    .updateTable('prompts')
    .set({ state: 'withdrawn' })
    .where(isOneOf(context, users))
    .where('state', 'in', ['waiting', 'approved'])
    .execute();

export const dropOldPrompts: ScheduledTask = inSteps((run) =>
  dropOlder(run, 'prompts', 'expiresAt', hours(24)),
);
