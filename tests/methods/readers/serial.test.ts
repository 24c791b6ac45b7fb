import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { SerialPort } from 'serialport';
import { expect, test } from 'vitest';
import { ReaderBoard } from '#internal/native/readers/board.ts';
import { startSerial } from '#internal/native/readers/serial/driver.ts';
import { readerLog } from '#tests/rigs/reader-log.ts';
import { plugSerialReader, serialSkipReason } from '#tests/rigs/serial.ts';

test.for([
  ['twn4', '66CF4DC2'],
  ['rdm6300', '1F00644BB6'],
])(
  'a %s on a real port is plugged in late, tapped, unplugged and plugged in again',
  async ([protocol, uid], { skip, onTestFinished }) => {
    skip(Boolean(serialSkipReason()), serialSkipReason());
    const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-serial-'));
    const port = path.join(folder, 'tty');
    const log = readerLog();
    const driver = startSerial(SerialPort, new ReaderBoard(log.hear));
    const reaches = (state) =>
      expect.poll(() => log.reader().state, { timeout: 15_000 }).toBe(state);

    driver.configure({ serialReaders: [{ path: port, protocol }], listsPorts: true });
    await expect.poll(() => log.reader().cause, { timeout: 15_000 }).toMatch(/No such file/);
    let reader = await plugSerialReader(port, protocol);
    onTestFinished(async () => {
      driver.stop();
      await reader.unplug();
      rmSync(folder, { recursive: true });
    });
    await reaches('ready');

    reader.place(uid);
    await reaches('cardPresent');
    reader.lift();
    await reaches('ready');
    await reader.unplug();
    await reaches('disconnected');

    reader = await plugSerialReader(port, protocol);
    reader.place(uid);
    await reaches('cardLeftOn');
    expect(log.reads).toEqual([{ uid }]);

    driver.configure({ serialReaders: [], listsPorts: false });
    expect(log.names()).toEqual([]);
  },
);
