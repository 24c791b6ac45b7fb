import type { Reading } from '#contract/methods/readers';
import { causeOf, type Driver, type ReaderBoard, type ReaderName } from '../board.ts';
import { pause, withTimeout } from '../timing.ts';
import {
  isSharingViolation,
  type PcscBinding,
  type PcscCard,
  type PcscContext,
} from './binding.ts';
import { beep, cardTypeOf, getAccessBits, getUid, parseAccessBits, parseUid } from './commands.ts';

const readTimeoutMs = 2000;
const reopenDelayMs = 1000;
const sharingRetries = { count: 10, pauseMs: 100 };

/** A slot for a security module, which is not where badges are tapped. */
const isSamSlot = (name: string): boolean => /\bSAM\b/i.test(name);

function describe(name: string): ReaderName {
  return { id: `pcsc:${name}`, name, family: /OMNIKEY/i.test(name) ? 'omnikey' : 'pcsc' };
}

async function connectPatiently(context: PcscContext, name: string): Promise<PcscCard> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await context.connect(name);
    } catch (error) {
      if (!isSharingViolation(error) || attempt === sharingRetries.count) throw error;
      await pause(sharingRetries.pauseMs);
    }
  }
}

async function readCard(card: PcscCard, name: string, atr: Buffer): Promise<Reading> {
  const bits = /OMNIKEY.*5427/i.test(name)
    ? parseAccessBits(await card.transmit(getAccessBits))
    : undefined;
  try {
    return { uid: parseUid(await card.transmit(getUid)), bits, cardType: cardTypeOf(atr) };
  } catch (error) {
    // A 125 kHz card has bits and no serial number.
    if (bits) return { bits };
    throw error;
  }
}

/** Resolves as soon as the card is read. The beep and the release follow, and cannot fail the read. */
function readAndRelease(context: PcscContext, name: string, atr: Buffer): Promise<Reading> {
  return connectPatiently(context, name).then((card) => {
    const reading = readCard(card, name, atr);
    void reading
      .then(() => (/ACR122/i.test(name) ? card.transmit(beep) : undefined))
      .catch(() => undefined)
      .then(() => card.release());
    return reading;
  });
}

/** Watches every reader through one context, until that context fails. */
function watch(
  binding: PcscBinding,
  board: ReaderBoard,
  onFailure: (error: unknown) => void,
): Driver {
  /** The ATR on each reader. Its identity tells a slow read that its card has gone. */
  const cards = new Map<string, Buffer | null>();
  let isOpen = true;

  const cardArrived = (name: string, atr: Buffer): void => {
    const { id } = describe(name);
    const isStillThere = (): boolean => cards.get(name) === atr;
    withTimeout(readAndRelease(context, name, atr), readTimeoutMs, 'The card did not answer.').then(
      (reading) => {
        board.read(id, reading);
        if (!isStillThere()) board.lifted(id);
      },
      (error: unknown) => isStillThere() && board.unreadable(id, causeOf(error)),
    );
  };

  const context = binding.open({
    status(name, atr) {
      const before = cards.get(name);
      if (!isOpen || isSamSlot(name) || (before && atr)) return;
      cards.set(name, atr);
      if (before === undefined) board.found(describe(name), { holdsCard: atr !== null });
      else if (atr) cardArrived(name, atr);
      else board.lifted(describe(name).id);
    },
    detached(name) {
      if (cards.delete(name)) board.disconnected(describe(name));
    },
    failed: (error) => isOpen && onFailure(error),
  });

  return {
    stop() {
      isOpen = false;
      for (const name of cards.keys()) board.disconnected(describe(name));
      cards.clear();
      context.close();
    },
  };
}

/** The system's service may be absent at the start and may restart, so any failure gets a new context. */
export function startPcsc(binding: PcscBinding, board: ReaderBoard): Driver {
  let watcher: Driver | undefined;
  let timer: NodeJS.Timeout | undefined;

  const stop = (): void => {
    clearTimeout(timer);
    watcher?.stop();
    watcher = undefined;
  };
  const reopenLater = (error: unknown): void => {
    stop();
    board.setFault('pcsc', causeOf(error));
    timer = setTimeout(open, reopenDelayMs);
  };
  const open = (): void => {
    try {
      watcher = watch(binding, board, reopenLater);
      board.setFault('pcsc', null);
    } catch (error) {
      reopenLater(error);
    }
  };

  open();
  return { stop };
}
