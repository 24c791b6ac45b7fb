export interface PcscCard {
  transmit(command: Buffer): Promise<Buffer>;
  /** Leaves the card powered, for other programs. */
  release(): void;
}

export interface PcscListener {
  /** Called when a reader is found, and on each change. `atr` is null while it is empty. */
  status(reader: string, atr: Buffer | null): void;
  detached(reader: string): void;
  /** The context is useless from here on. */
  failed(error: unknown): void;
}

export interface PcscContext {
  /** Connects in shared mode. */
  connect(reader: string): Promise<PcscCard>;
  close(): void;
}

export interface PcscBinding {
  name: string;
  /** Throws when the system's smart card service is not running. */
  open(listener: PcscListener): PcscContext;
}

export function isSharingViolation(error: unknown): boolean {
  return (
    error instanceof Error && /sharing violation|8010000B|other connections/i.test(error.message)
  );
}
