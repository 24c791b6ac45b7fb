// A real pcscd with vpcd's virtual reader, and cards that connect to it over loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { findProgram, skipReason, until } from './programs.ts';

export const virtualReader = 'Virtual PCD 00 00';
export const classicAtr = Buffer.from('3B8F8001804F0CA000000306030001000000006A', 'hex');

const socketFile = '/run/pcscd/pcscd.comm';

export function pcscSkipReason() {
  const isInstalled = findProgram('pcscd') && existsSync('/etc/reader.conf.d/vpcd');
  // vpcd listens on every interface, so it runs only inside the rig's private network.
  return skipReason(
    isInstalled && process.env.RIG_IS_PRIVATE === 'yes',
    'pcscd, vsmartcard-vpcd, iproute2 and network namespaces',
  );
}

export class Pcscd {
  #process;

  async start() {
    rmSync('/run/pcscd', { recursive: true, force: true });
    mkdirSync('/run/pcscd');
    this.#process = spawn(findProgram('pcscd'), ['--foreground'], { stdio: 'ignore' });
    // Asking the kernel, because a connection to vpcd's port would count as a card.
    const isListening = () =>
      readFileSync('/proc/net/tcp', 'utf8').includes(':8C7B 00000000:0000 0A');
    await until(() => existsSync(socketFile) && isListening(), 'pcscd');
  }

  async stop() {
    if (!this.#process) return;
    this.#process.kill('SIGKILL');
    await once(this.#process, 'exit');
    this.#process = undefined;
    rmSync('/run/pcscd', { recursive: true, force: true });
  }
}

/** Lays a card on the reader. `answer` gives the reply to an APDU in hex, or null to stay silent. */
export async function placeCard(uid, { answer = () => `${uid}9000` } = {}) {
  const socket = connect(35963, '127.0.0.1').setNoDelay();
  const controls = [];
  let pending = Buffer.alloc(0);
  const send = (payload) =>
    socket.write(
      Buffer.concat([Buffer.from([payload.length >> 8, payload.length & 255]), payload]),
    );

  socket.on('error', () => undefined);
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 2 && pending.length >= 2 + pending.readUInt16BE()) {
      const message = pending.subarray(2, 2 + pending.readUInt16BE());
      pending = pending.subarray(2 + message.length);
      if (message.length === 1) {
        controls.push(message[0]);
        if (message[0] === 4) send(classicAtr);
        continue;
      }
      const reply = message.toString('hex') === 'ffca000000' ? answer(socket) : '6A81';
      if (reply !== null) send(Buffer.from(reply, 'hex'));
    }
  });
  await once(socket, 'connect');

  return {
    /** 0 is power off, 1 power on, 2 reset and 4 a request for the ATR. */
    controls,
    async lift(settleMs = 1000) {
      socket.destroy();
      // pcscd looks every 400 ms, and must see the reader empty before the next card.
      await pause(settleMs);
    },
  };
}
