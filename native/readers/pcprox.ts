import type { Reading } from '#contract/methods/readers';
import { causeOf, type Driver, type ReaderBoard, type ReaderName } from './board.ts';
import { repeat, withTimeout } from './timing.ts';

/** The part of node-hid that this driver uses. */
export interface HidLibrary {
  devicesAsync(
    vendorId: number,
    productId: number,
  ): Promise<{ path?: string | undefined; serialNumber?: string | undefined }[]>;
  HIDAsync: { open(path: string): Promise<HidDevice> };
}

export interface HidDevice {
  sendFeatureReport(data: number[]): Promise<unknown>;
  getFeatureReport(reportId: number, length: number): Promise<Buffer>;
  close(): Promise<void>;
  on(event: 'error', listener: () => void): unknown;
}

const usbId = [0x0c27, 0x3bfa] as const;

/** These only read. The reader's configuration belongs to whoever installed it, and is never written. */
const commands = { configuration: 0x80, card: 0x8f, bitCount: 0x8e };

const reportLength = 8;
const pollMs = 120;
const scanMs = 1000;

async function ask(device: HidDevice, command: number): Promise<Buffer> {
  const exchange = async (): Promise<Buffer> => {
    await device.sendFeatureReport([0, command, ...Array<number>(reportLength - 1).fill(0)]);
    return device.getFeatureReport(0, reportLength + 1);
  };
  const report = await withTimeout(exchange(), 2000, 'The reader did not answer.');
  if (report.length < reportLength) throw new Error('The reader gave a short answer.');
  // Most systems put the report id first.
  return report.subarray(-reportLength);
}

export function parseCard(card: Buffer, bitCount: number, strippedByte: number): Reading | null {
  const value = card.readBigUInt64LE();
  if (value === 0n || bitCount === 0 || bitCount > 64 || value >> BigInt(bitCount)) return null;
  return {
    bits: value.toString(2).padStart(bitCount, '0'),
    stripped: [strippedByte & 0x0f, strippedByte >> 4],
  };
}

function pollReader(
  device: HidDevice,
  reader: ReaderName,
  board: ReaderBoard,
  onLoss: (error: unknown) => void,
): Driver {
  let strippedByte: number | undefined;
  const poll = async (): Promise<void> => {
    const isFirst = strippedByte === undefined;
    strippedByte ??= (await ask(device, commands.configuration)).readUInt8(2);
    const card = await ask(device, commands.card);
    const holdsCard = card.some(Boolean);
    if (isFirst) return board.found(reader, { holdsCard });
    if (!holdsCard) return board.lifted(reader.id);

    const reading = parseCard(
      card,
      (await ask(device, commands.bitCount)).readUInt8(0),
      strippedByte,
    );
    if (reading) board.read(reader.id, reading);
  };
  return repeat(pollMs, () => poll().catch(onLoss));
}

/** rf IDEAS pcProx and WAVE ID readers, found by scanning, since HID has no plug event. */
export function startPcProx(hid: HidLibrary, board: ReaderBoard): Driver {
  const open = new Map<string, Driver>();

  const attach = async (path: string, serialNumber: string | undefined): Promise<void> => {
    // Paths change with the socket, so readers with no serial number share a name and are numbered.
    const name = `rf IDEAS pcProx ${serialNumber || open.size + 1}`;
    const reader: ReaderName = { id: `pcprox:${name}`, name, family: 'pcprox' };
    const lose = (error: unknown): void => {
      open.get(path)?.stop();
      board.disconnected(reader, causeOf(error));
    };
    try {
      const device = await hid.HIDAsync.open(path);
      device.on('error', () => undefined);
      const poller = pollReader(device, reader, board, lose);
      open.set(path, {
        stop() {
          open.delete(path);
          poller.stop();
          device.close().catch(() => undefined);
        },
      });
    } catch (error) {
      lose(error);
    }
  };

  const scan = async (): Promise<void> => {
    for (const { path, serialNumber } of await hid.devicesAsync(...usbId)) {
      if (path && !open.has(path)) await attach(path, serialNumber);
    }
    board.setFault('hid', null);
  };
  const scanner = repeat(scanMs, () =>
    scan().catch((error: unknown) => board.setFault('hid', causeOf(error))),
  );

  return {
    stop() {
      scanner.stop();
      for (const reader of [...open.values()]) reader.stop();
    },
  };
}
