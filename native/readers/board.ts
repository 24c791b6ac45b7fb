import type {
  DriverFault,
  FromReaderHost,
  Reader,
  ReaderState,
  Reading,
} from '#contract/methods/readers';

export type ReaderName = Pick<Reader, 'id' | 'name' | 'family'>;

export interface Driver {
  stop(): void;
}

export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/^Error: |\n.*/gs, '');
}

/**
 * Where every driver reports. It alone decides what counts as a tap: a card that arrives on a
 * reader which was seen empty. So a card left lying never goes to the next person.
 */
export class ReaderBoard {
  readonly #send: (message: FromReaderHost) => void;
  readonly #readers = new Map<string, Reader>();
  readonly #cardsOn = new Map<string, string>();
  readonly #faults = new Map<DriverFault['driver'], string>();
  #serialPorts: string[] = [];
  #lastSent = '';

  constructor(send: (message: FromReaderHost) => void) {
    this.#send = send;
  }

  /** The first sight of a reader, or its first since it was disconnected. */
  found(reader: ReaderName, { holdsCard }: { holdsCard: boolean }): void {
    this.#readers.set(reader.id, { ...reader, state: holdsCard ? 'cardLeftOn' : 'ready' });
    this.#publish();
  }

  read(id: string, reading: Reading): void {
    const state = this.#readers.get(id)?.state;
    const card = JSON.stringify(reading);
    const isRepeat = state === 'cardPresent' && this.#cardsOn.get(id) === card;
    if (!state || state === 'cardLeftOn' || state === 'disconnected' || isRepeat) return;

    this.#cardsOn.set(id, card);
    this.#send({ kind: 'read', readerId: id, reading });
    this.#setState(id, 'cardPresent');
  }

  unreadable(id: string, cause: string): void {
    this.#setState(id, 'unreadable', cause);
  }

  lifted(id: string): void {
    this.#setState(id, 'ready');
  }

  disconnected(reader: ReaderName, cause?: string): void {
    this.#readers.set(reader.id, { ...reader, state: 'disconnected', cause });
    this.#publish();
  }

  forget(id: string): void {
    this.#readers.delete(id);
    this.#publish();
  }

  setFault(driver: DriverFault['driver'], cause: string | null): void {
    if (cause === null) this.#faults.delete(driver);
    else this.#faults.set(driver, cause);
    this.#publish();
  }

  setSerialPorts(paths: string[]): void {
    this.#serialPorts = paths;
    this.#publish();
  }

  #setState(id: string, state: ReaderState, cause?: string): void {
    const reader = this.#readers.get(id);
    if (!reader || reader.state === 'disconnected') return;
    this.#readers.set(id, { ...reader, state, cause });
    this.#publish();
  }

  #publish(): void {
    const status: FromReaderHost = {
      kind: 'status',
      readers: [...this.#readers.values()],
      faults: [...this.#faults].map(([driver, cause]) => ({ driver, cause })),
      serialPorts: this.#serialPorts,
    };
    const text = JSON.stringify(status);
    if (text !== this.#lastSent) this.#send(status);
    this.#lastSent = text;
  }
}
