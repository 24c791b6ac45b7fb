import { setTimeout as pause } from 'node:timers/promises';
import { ownRecords, type Runtime } from './runtime.ts';

const restMs = 50;

/**
 * Tells the other instances of this one's commits, and this one of theirs. It only makes news
 * quicker: event streams also look every few seconds, so nothing is lost when a word of it is.
 */
export function relayCommits({ commits, openChannel }: Runtime): () => Promise<void> {
  const channel = openChannel?.((companyId) => commits.emit(companyId));
  if (!channel) return () => Promise.resolve();

  const untold = new Set<string>();
  let telling: Promise<void> | undefined;
  const tellAll = async (): Promise<void> => {
    // A set's loop also reaches what is added while it runs.
    for (const companyId of untold) {
      untold.delete(companyId);
      await channel.tell(companyId);
      await pause(restMs / (untold.size + 1));
    }
    telling = undefined;
  };
  const note = (companyIds: Set<string>): void => {
    for (const companyId of companyIds) untold.add(companyId);
    if (untold.size > 0) telling ??= tellAll();
  };

  commits.on(ownRecords, note);
  return () => {
    commits.off(ownRecords, note);
    return channel.close();
  };
}
