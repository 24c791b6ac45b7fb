// A serial reader on one end of a socat pseudo-terminal pair.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { findProgram, skipReason, until } from './programs.ts';

export const serialSkipReason = () => skipReason(findProgram('socat'), 'socat');

export async function plugSerialReader(path, protocol) {
  const socat = spawn('socat', [`pty,raw,echo=0,link=${path}`, 'stdio'], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  socat.stdin.on('error', () => undefined);
  let card = null;
  let repeater;

  if (protocol === 'twn4') {
    socat.stdout.on('data', (request) => {
      if (!request.includes('\r')) return;
      const size = (count) => count.toString(16).padStart(2, '0');
      socat.stdin.write(
        card ? `000180${size(card.length * 4)}${size(card.length / 2)}${card}\r` : '0000\r',
      );
    });
  } else {
    repeater = setInterval(() => {
      if (!card) return;
      const checksum = Buffer.from(card, 'hex').reduce((sum, byte) => sum ^ byte, 0);
      socat.stdin.write(`\x02${card}${checksum.toString(16).padStart(2, '0')}\x03`);
    }, 65);
  }
  await until(() => existsSync(path), 'socat');

  return {
    place: (uid) => void (card = uid),
    lift: () => void (card = null),
    async unplug() {
      clearInterval(repeater);
      if (socat.exitCode === null && socat.kill()) await once(socat, 'exit');
      rmSync(path, { force: true });
    },
  };
}
