import { idleYears, type DestructionReason } from '#contract/methods/biometrics';
import { bodyPart, kindOf, type BodyPart } from '#contract/platform/capture';
import { subjectOf, type UserRow } from '#service/people/users';
import {
  deleteWithoutTrace,
  sealedColumn,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { recordAbout } from './records.ts';

export interface TemplateRow {
  userId: string;
  part: BodyPart;
  engine: string;
  /** With `camera`, the device that captured it. */
  stationId: string;
  camera: string;
  enrolledAt: number;
  /** The enrolment, until it has been matched. */
  usedAt: number;
  sealed: Buffer;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    biometricTemplates: TemplateRow;
  }
}

type Whose = Pick<TemplateRow, 'userId' | 'part'>;

const ownerOf = ({ userId, part }: Whose): string => `template ${userId} ${part}`;

export const sealTemplate = ({ keyring }: ReadContext, whose: Whose, bytes: Uint8Array): Buffer =>
  keyring.sealBytes(Buffer.from(bytes), ownerOf(whose));

export const openTemplate = ({ keyring }: ReadContext, row: Whose & { sealed: Buffer }): Buffer =>
  keyring.openBytes(row.sealed, ownerOf(row));

/** For the log, where a face needs no more said of it. */
export const partDetail = (part: BodyPart): { factor: string; part: BodyPart | undefined } => ({
  factor: kindOf(part),
  part: part === 'face' ? undefined : part,
});

export const deviceIdOf = ({ stationId, camera }: Pick<TemplateRow, 'stationId' | 'camera'>) =>
  `${stationId}/${camera}`;

/** One template, as one station's camera sees it. */
export const templateAt = ({ part, enrolledAt }: TemplateRow, deviceId: string): string =>
  `${part} ${enrolledAt} ${deviceId}`;

/** The same day, that many years on or back. */
export function shiftedByIdleTerm(time: number, direction: 1 | -1): number {
  const date = new Date(time);
  return date.setUTCFullYear(date.getUTCFullYear() + direction * idleYears);
}

export function templatesOf(
  { db }: ReadContext,
  user: UserRow,
  parts: readonly BodyPart[] = bodyPart.options,
): Promise<TemplateRow[]> {
  return db
    .selectFrom('biometricTemplates')
    .selectAll()
    .where('userId', '=', user.id)
    .where('part', 'in', parts)
    .orderBy('part')
    .execute();
}

/** Gives the id of the receipt. */
export async function destroyTemplate(
  context: WriteContext,
  user: UserRow,
  { part, engine, enrolledAt }: TemplateRow,
  reason: DestructionReason,
): Promise<string> {
  const { db, now, actor } = context;
  await deleteWithoutTrace(
    context,
    db.deleteFrom('biometricTemplates').where('userId', '=', user.id).where('part', '=', part),
  );
  const about = recordAbout(user);
  await db
    .insertInto('receipts')
    .values({
      ...about,
      part,
      engine,
      enrolledAt,
      destroyedAt: now,
      destroyedBy: actor.name,
      reason,
    })
    .execute();
  return about.id;
}

/** Destroys those of the parts that are enrolled, each with its record in the log. Counts them. */
export async function removeTemplates(
  context: WriteContext,
  user: UserRow,
  parts: readonly BodyPart[],
  reason: DestructionReason,
  detail: AuditEntry['detail'] = {},
): Promise<number> {
  const templates = await templatesOf(context, user, parts);
  for (const template of templates) {
    const { part } = template;
    const receiptId = await destroyTemplate(context, user, template, reason);
    context.audit({
      event: 'factorRemoved',
      subject: subjectOf(user),
      detail: { ...partDetail(part), destroyed: reason, receiptId, ...detail },
    });
  }
  return templates.length;
}

export const sealedTemplates = [
  sealedColumn('biometricTemplates', 'sealed', ['userId', 'part'], ownerOf),
  sealedColumn('biometricEnrolments', 'sealed', ['idHash'], ownerOf),
];
