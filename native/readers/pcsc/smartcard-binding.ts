import type { MonitorEvent } from 'smartcard';
import type { PcscBinding, PcscCard } from './binding.ts';

export async function loadSmartcard(): Promise<PcscBinding> {
  const smartcard = await import('smartcard');

  // Each card gets a context of its own, so that a silent one cannot hold up another reader.
  const connect = async (name: string): Promise<PcscCard> => {
    const context = new smartcard.Context();
    try {
      const reader = context.listReaders().find((candidate) => candidate.name === name);
      if (!reader) throw new Error('The reader is gone.');
      const card = await reader.connect(
        smartcard.SCARD_SHARE_SHARED,
        smartcard.SCARD_PROTOCOL_T0 | smartcard.SCARD_PROTOCOL_T1,
      );
      return {
        transmit: (command) => card.transmit(command),
        release() {
          try {
            card.disconnect(smartcard.SCARD_LEAVE_CARD);
          } catch {
            // The card has gone already, which is as good.
          }
          context.close();
        },
      };
    } catch (error) {
      context.close();
      throw error;
    }
  };

  return {
    name: 'smartcard',
    open(listener) {
      const monitor = new smartcard.ReaderMonitor();
      monitor.start(({ type, reader, state, atr }: MonitorEvent) => {
        // An error event carries its message where the others carry the reader's name.
        if (type === 'error') listener.failed(new Error(reader));
        else if (type === 'reader-detached') listener.detached(reader);
        else if (type !== 'monitor-recovered') {
          const holdsCard =
            type !== 'card-removed' && (state & smartcard.SCARD_STATE_PRESENT) !== 0;
          listener.status(reader, holdsCard ? (atr ?? Buffer.alloc(0)) : null);
        }
      });
      return { connect, close: () => monitor.stop() };
    },
  };
}
