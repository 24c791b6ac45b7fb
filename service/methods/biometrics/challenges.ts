import { randomInt, randomUUID } from 'node:crypto';
import { challengeSeconds, type DeviceData } from '#contract/methods/biometrics';
import {
  allAgree,
  kindOf,
  matcherFor,
  type CapturePlan,
  type HeadTurn,
  type Matcher,
} from '#contract/platform/capture';
import { refusal, type ErrorName } from '#contract/platform/core';
import type { StationRow } from '#service/people/stations';
import { readSettings } from '#service/platform/companies';
import { hashToken, type ReadContext, type WriteContext } from '#service/platform/core';
import { noteOfStation } from './stations.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    captureChallenges: {
      idHash: string;
      /** Of the enrolment or the prompt that it is for. Each has one challenge at a time. */
      askerHash: string;
      stationId: string;
      plan: string;
      expiresAt: number;
    };
  }
}

const turnsAsked = 2;

/** The head turns that a capture of these parts must show. */
export async function turnsFor(
  context: ReadContext,
  parts: CapturePlan['parts'],
): Promise<HeadTurn[]> {
  if (!parts.includes('face') || !(await readSettings(context)).needsLiveness) return [];
  return Array.from({ length: turnsAsked }, () => (randomInt(2) === 0 ? 'left' : 'right'));
}

export async function issueChallenge(
  { db, now }: WriteContext,
  station: StationRow,
  askerHash: string,
  plan: CapturePlan,
): Promise<CapturePlan & { challengeId: string }> {
  await db
    .deleteFrom('captureChallenges')
    .where((row) => row('askerHash', '=', askerHash).or('expiresAt', '<', now))
    .execute();
  const challengeId = randomUUID();
  await db
    .insertInto('captureChallenges')
    .values({
      idHash: hashToken(challengeId),
      askerHash,
      stationId: station.id,
      plan: JSON.stringify(plan),
      expiresAt: now + challengeSeconds * 1000,
    })
    .execute();
  return { challengeId, ...plan };
}

export interface Reading {
  matcher: Matcher;
  /** All of the capture's samples, made into one. */
  sample: Uint8Array;
}

function readingOf(plan: CapturePlan, data: DeviceData): Reading | ErrorName {
  const matcher = matcherFor(data.engine);
  if (matcher?.kind !== kindOf(data.part)) return 'engineDiffers';
  const samples = data.samples.map((sample) => Buffer.from(sample, 'base64'));
  const isAsAsked = plan.parts.includes(data.part) && samples.length >= plan.samples;
  if (!isAsAsked || !samples.every((sample) => matcher.isSound(sample))) return 'sampleUnsound';
  if (!allAgree(matcher, samples)) return 'samplesDisagree';
  if (data.turns.join() !== plan.turns.join()) return 'notLive';
  return { matcher, sample: matcher.templateOf(samples) };
}

/**
 * Uses the challenge up. What is wrong with the samples is given and not thrown, since a throw
 * would undo that, and leave the challenge open to another try.
 */
export async function takeChallenge(
  context: WriteContext,
  station: StationRow,
  { challengeId, deviceData }: { challengeId: string; deviceData: DeviceData },
): Promise<{ askerHash: string; reading: Reading | ErrorName }> {
  const { db, now } = context;
  const challenge = await db
    .deleteFrom('captureChallenges')
    .where('idHash', '=', hashToken(challengeId))
    .where('stationId', '=', station.id)
    .where('expiresAt', '>', now)
    .returning(['askerHash', 'plan'])
    .executeTakeFirst();
  if (!challenge) throw refusal('captureExpired');
  await noteOfStation(context, station.id, { camera: deviceData.camera, lastCaptureAt: now });
  const reading = readingOf(JSON.parse(challenge.plan) as CapturePlan, deviceData);
  return { askerHash: challenge.askerHash, reading };
}
