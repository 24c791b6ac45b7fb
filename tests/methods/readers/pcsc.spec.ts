// One suite for both bindings, against a real pcscd.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chosenElectron } from '#scripts/setup/electron.js';
import { expect, test as base } from '#tests/rigs/console.ts';
import { placeCard, virtualReader } from '#tests/rigs/pcsc.ts';
import { root } from '#tests/rigs/programs.ts';
import { readerLog } from '#tests/rigs/reader-log.ts';

const uid = '1BEC07EC';

const runtimes = {
  pcsclite: () => ({}),
  smartcard: () => ({
    execPath: chosenElectron(),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  }),
};

/** Another program that holds the card exclusively, for a moment, as soon as it arrives. */
const greedyProgram = `
  const pcsc = require('smartcard');
  const context = new pcsc.Context();
  const grab = () => context.listReaders()[0].connect(pcsc.SCARD_SHARE_EXCLUSIVE).then(
    (card) => { console.log('holding'); process.stdin.once('data', () => { card.disconnect(pcsc.SCARD_LEAVE_CARD); process.exit(); }); },
    () => setTimeout(grab, 20),
  );
  grab();`;

for (const [binding, runtime] of Object.entries(runtimes)) {
  const test = base.extend({
    probe: async ({ pcscd: _ }, use) => {
      const log = readerLog();
      let child;
      await use({
        ...log,
        reaches: (state) => expect.poll(() => log.reader(virtualReader)?.state).toBe(state),
        signal: (name) => child.kill(name),
        async start() {
          child = fork(path.join(root, 'tests/rigs/pcsc-probe.ts'), { execArgv: [], ...runtime() });
          child.on('message', log.hear);
          expect((await once(child, 'message'))[0].name).toBe(binding);
        },
      });
      expect([child.exitCode, child.signalCode]).toEqual([null, null]);
      child.kill('SIGKILL');
    },
  });

  test.describe(binding, () => {
    test('a card pulled mid-read, an empty answer and a silent card are no taps, and the next card is', async ({
      probe,
    }) => {
      await probe.start();
      await probe.reaches('ready');

      const pulled = await placeCard(uid, { answer: (socket) => socket.destroy() && null });
      await expect.poll(() => pulled.controls.length).toBeGreaterThan(0);
      await pulled.lift();
      for (const [answer, cause] of [
        ['9000', /left before it was read/],
        ['6300', /could not read/],
        [null, /did not answer/],
      ]) {
        const faulty = await placeCard(uid, { answer: () => answer });
        await probe.reaches('unreadable');
        expect(probe.reader(virtualReader).cause).toMatch(cause);
        await faulty.lift();
        await probe.reaches('ready');
      }
      expect(probe.reads).toEqual([]);

      const good = await placeCard('04A1B2C3D4E580');
      await probe.reaches('cardPresent');
      expect(probe.reads).toEqual([{ uid: '04A1B2C3D4E580', cardType: 'MIFARE Classic 1K' }]);
      await good.lift();
    });

    test('it starts with no service and outlives a restart of it, and a card lying there is no tap', async ({
      probe,
      pcscd,
    }) => {
      await pcscd.stop();
      await probe.start();
      await expect.poll(probe.faults).toEqual(['pcsc']);
      await pcscd.start();
      await probe.reaches('ready');
      expect(probe.faults()).toEqual([]);

      await pcscd.stop();
      await probe.reaches('disconnected');
      // Held still until the card is on the reader, so that it is there at first sight.
      probe.signal('SIGSTOP');
      await pcscd.start();
      const lying = await placeCard(uid);
      await expect.poll(() => lying.controls).toContain(1);
      await pause(500);
      probe.signal('SIGCONT');
      await probe.reaches('cardLeftOn');
      await lying.lift();
      await probe.reaches('ready');
      expect(probe.reads).toEqual([]);

      const fresh = await placeCard(uid);
      await expect.poll(() => probe.reads).toMatchObject([{ uid }]);
      await fresh.lift();
    });

    test('it waits for a program that holds the card, and leaves the card powered for others', async ({
      probe,
    }) => {
      await probe.start();
      await probe.reaches('ready');
      probe.signal('SIGSTOP');
      const badge = await placeCard(uid);
      const other = spawn(process.execPath, ['-e', greedyProgram], { cwd: root });
      await once(other.stdout, 'data');
      probe.signal('SIGCONT');
      await pause(200);
      expect(probe.reads).toEqual([]);

      other.stdin.write('let go');
      await expect.poll(() => probe.reads).toMatchObject([{ uid }]);
      const [powerOff, reset] = [0, 2];
      await pause(300);
      expect(badge.controls.filter((control) => control === powerOff || control === reset)).toEqual(
        [],
      );
      await badge.lift();
    });
  });
}
