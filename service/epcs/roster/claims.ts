// The numbers that no two prescribers may share.
import { joinDeaNumber, type Details } from '#contract/epcs';
import { caselessKey } from '#service/people/users';
import { giveWay, isAmong, type ReadContext } from '#service/platform/core';

/** In the words of a refusal. */
export function claimsOf({ npi, emrId, registrations }: Details): string[] {
  return [
    ...(npi ? [`NPI ${npi}`] : []),
    ...(emrId ? [`EMR id ${caselessKey(emrId)}`] : []),
    ...registrations.map((registration) => `DEA number ${joinDeaNumber(registration)}`),
  ];
}

/**
 * Who has, or lately had, each number. The roster is read once, which can be done before a write
 * begins, and the log then says whose entries to read again.
 */
export class Claimants {
  readonly #ids = new Map<string, string[]>();
  #readUpTo: number | undefined;

  async catchUp(context: ReadContext): Promise<this> {
    const { db } = context;
    const head = await db.selectFrom('auditHeads').select('sequence').executeTakeFirstOrThrow();
    let entries = db.selectFrom('prescribers').select(['userId', 'details']);
    if (this.#readUpTo !== undefined) {
      const records = await db
        .selectFrom('auditRecords')
        .select('subjectId')
        .where('sequence', '>', this.#readUpTo)
        .where('event', 'in', ['prescriberAdded', 'prescriberEdited'])
        .execute();
      const ids = records.flatMap(({ subjectId }) => subjectId ?? []);
      entries = entries.where(isAmong(context, 'userId', ids));
    }
    for (const { userId, details } of await entries.execute()) {
      this.note(userId, JSON.parse(details) as Details);
      await giveWay();
    }
    this.#readUpTo = head.sequence;
    return this;
  }

  note(userId: string, details: Details): void {
    for (const claim of claimsOf(details)) {
      const ids = this.#ids.get(claim) ?? [];
      if (!ids.includes(userId)) this.#ids.set(claim, [...ids, userId]);
    }
  }

  /** The ids of the others who may have one of these numbers. Their entries say whether they do. */
  rivalsOf(userId: string, details: Details): string[] {
    const ids = claimsOf(details).flatMap((claim) => this.#ids.get(claim) ?? []);
    return [...new Set(ids)].filter((id) => id !== userId);
  }
}
