// What neither pcscd's virtual reader nor this kernel can stand in for: named models, and USB HID.
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ReaderBoard } from '#internal/native/readers/board.ts';
import { startPcProx } from '#internal/native/readers/pcprox.ts';
import { startPcsc } from '#native/readers/pcsc';
import { classicAtr } from '#tests/rigs/pcsc.ts';
import { readerLog } from '#tests/rigs/reader-log.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const wait = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

describe('PC/SC models', () => {
  async function tapOn(name, answers, { busyFor = 0 } = {}) {
    const log = readerLog();
    const sent = [];
    let [listener, attempts] = [undefined, 0];
    const card = {
      release: () => sent.push('release'),
      async transmit(command) {
        sent.push(command.toString('hex'));
        const answer = answers[command.toString('hex').slice(0, 4)];
        if (!answer) throw new Error('Transaction failed.');
        return Buffer.from(answer, 'hex');
      },
    };
    const connect = async () =>
      (attempts += 1) <= busyFor
        ? Promise.reject(new Error('SCardConnect error: Sharing violation.(0x8010000b)'))
        : card;
    const open = (given) => {
      listener = given;
      return { connect, close: () => undefined };
    };
    startPcsc({ open }, new ReaderBoard(log.hear));
    listener.status(name, null);
    listener.status(name, classicAtr);
    await wait(1500);
    return { log, sent };
  }
  const uidAnswer = { ffca: '1EA686719000' };
  const bitsAnswer = { ff70: '9D0803060381258C47D09000' };

  test('an ACR122U beeps after a read, and a failed beep does not fail it', async () => {
    const { log, sent } = await tapOn('ACS ACR122U PICC Interface 00 00', uidAnswer);
    expect(sent).toEqual(['ffca000000', expect.stringMatching(/^ff0040..04/), 'release']);
    expect([log.reads[0].uid, log.reader().state]).toEqual(['1EA68671', 'cardPresent']);
  });

  test('a SAM slot is ignored', async () => {
    const { log, sent } = await tapOn('ACS ACR1252 1S CL Reader SAM 0', uidAnswer);
    expect([log.names(), sent]).toEqual([[], []]);
  });

  test('an OMNIKEY 5427 gives bits, a serial number or both, and a 5022 is asked only for the number', async () => {
    const name = 'HID Global OMNIKEY 5427 CK 0';
    expect((await tapOn(name, { ...bitsAnswer, ...uidAnswer })).log.reads).toMatchObject([
      { uid: '1EA68671', bits: expect.stringMatching(/^[01]{37}$/) },
    ]);
    expect((await tapOn(name, { ...bitsAnswer, ffca: '6A81' })).log.reads).toEqual([
      { bits: expect.any(String) },
    ]);
    expect((await tapOn(name, { ff70: '6A81', ...uidAnswer })).log.reads).toMatchObject([
      { uid: '1EA68671', bits: undefined },
    ]);
    expect((await tapOn('HID Global OMNIKEY 5022 Smart Card Reader', uidAnswer)).sent).toEqual([
      'ffca000000',
      'release',
    ]);
  });

  test('a sharing violation is retried briefly, and then reported', async () => {
    expect((await tapOn('Any reader', uidAnswer, { busyFor: 3 })).log.reads).toHaveLength(1);
    expect((await tapOn('Any reader', uidAnswer, { busyFor: 99 })).log.reader()).toMatchObject({
      state: 'unreadable',
      cause: expect.stringContaining('Sharing'),
    });
  });
});

describe('pcProx', () => {
  function scriptedReader(initial) {
    const desk = {
      isPlugged: true,
      hasCard: false,
      commands: new Set(),
      log: readerLog(),
      ...initial,
    };
    let command;
    const device = {
      on: () => undefined,
      close: async () => undefined,
      async sendFeatureReport(report) {
        if (!desk.isPlugged) throw new Error('could not send feature report to device');
        expect([report.length, report[0]]).toEqual([9, 0]);
        desk.commands.add((command = report[1]));
      },
      async getFeatureReport() {
        const answers = {
          0x80: [0, 0, 0x11],
          0x8f: desk.hasCard ? [0x43, 0x06, 0x76] : [],
          0x8e: [24],
        };
        return Buffer.concat([Buffer.from([0, ...answers[command]])], 9);
      },
    };
    const devicesAsync = async (vendor, product) =>
      desk.isPlugged && vendor === 0x0c27 && product === 0x3bfa ? [{ path: '/dev/hidraw3' }] : [];
    startPcProx(
      { devicesAsync, HIDAsync: { open: async () => device } },
      new ReaderBoard(desk.log.hear),
    );
    return desk;
  }

  async function after(desk, change) {
    Object.assign(desk, change);
    await wait(1500);
    return [desk.log.reader()?.state, desk.log.reads.length];
  }

  test('a held card is one tap, a lift allows the next, and nothing is ever written', async () => {
    const desk = scriptedReader();
    expect(await after(desk, {})).toEqual(['ready', 0]);
    expect(await after(desk, { hasCard: true })).toEqual(['cardPresent', 1]);
    expect(await after(desk, { hasCard: false })).toEqual(['ready', 1]);
    expect(await after(desk, { hasCard: true })).toEqual(['cardPresent', 2]);
    expect(desk.log.reads[0]).toEqual({ bits: '011101100000011001000011', stripped: [1, 1] });
    expect([...desk.commands].sort()).toEqual([0x80, 0x8e, 0x8f]);
  });

  test('it can be plugged in late and again, and a card lying on it then is no tap', async () => {
    const desk = scriptedReader({ isPlugged: false });
    expect(await after(desk, {})).toEqual([undefined, 0]);
    expect(await after(desk, { isPlugged: true })).toEqual(['ready', 0]);
    expect(await after(desk, { isPlugged: false })).toEqual(['disconnected', 0]);
    expect(await after(desk, { isPlugged: true, hasCard: true })).toEqual(['cardLeftOn', 0]);
    expect(desk.log.names()).toHaveLength(1);
  });
});
