import type { PcscBinding, PcscCard } from './binding.ts';

const longestResponse = 258;

/**
 * This addon calls back while it holds its own lock, and outside the scope in which Node settles
 * promises. Moving each callback to a turn of its own avoids both.
 */
function later<Arguments extends unknown[]>(
  callback: (...args: Arguments) => void,
): (...args: Arguments) => void {
  return (...args) => void setImmediate(() => callback(...args));
}

function called<Value>(
  call: (done: (error: Error | undefined, value: Value) => void) => void,
): Promise<Value> {
  return new Promise((resolve, reject) =>
    call(later((error, value) => (error ? reject(error) : resolve(value)))),
  );
}

export async function loadPcsclite(): Promise<PcscBinding> {
  const { default: pcsclite } = await import('pcsclite');

  return {
    name: 'pcsclite',
    open(listener) {
      const context = pcsclite();
      const readers = new Map<string, { connect(): Promise<PcscCard>; close(): void }>();
      const fail = later((error: unknown) => listener.failed(error));

      context.on('error', fail);
      context.on('reader', (reader) => {
        reader.on('error', fail);
        reader.on(
          'end',
          later(() => {
            readers.delete(reader.name);
            listener.detached(reader.name);
          }),
        );
        reader.on(
          'status',
          later(({ state, atr }) => {
            if (state & (reader.SCARD_STATE_UNKNOWN | reader.SCARD_STATE_UNAVAILABLE)) return;
            listener.status(
              reader.name,
              state & reader.SCARD_STATE_PRESENT ? (atr ?? Buffer.alloc(0)) : null,
            );
          }),
        );
        readers.set(reader.name, {
          close: () => reader.close(),
          async connect() {
            const protocol = await called<number>((done) =>
              reader.connect({ share_mode: reader.SCARD_SHARE_SHARED }, done),
            );
            return {
              transmit: (command) =>
                called((done) => reader.transmit(command, longestResponse, protocol, done)),
              release: () => reader.disconnect(reader.SCARD_LEAVE_CARD, () => undefined),
            };
          },
        });
      });

      return {
        connect: (name) =>
          readers.get(name)?.connect() ?? Promise.reject(new Error('The reader is gone.')),
        close() {
          for (const reader of readers.values()) reader.close();
          context.close();
        },
      };
    },
  };
}
