import { existsSync } from 'node:fs';
import type { SerialPort } from 'serialport';
import { serialReaderId, type SerialReader, type SerialWishes } from '#contract/methods/readers';
import { causeOf, type Driver, type ReaderBoard, type ReaderName } from '../board.ts';
import { repeat } from '../timing.ts';
import { createDecoder, protocols, type Sighting } from './protocols.ts';

const baudRate = 9600;
const pollMs = 120;
const reopenMs = 1000;

/** A reader that repeats its frame while a card is near has lost the card after this much quiet. */
const liftedAfterMs = 500;

/** A reader that is asked, and says nothing for this long, is not there. */
const silentAfterMs = 2000;

/** Follows an open port, and resolves with the cause once it stops working. */
function follow(
  port: SerialPort,
  config: SerialReader,
  reader: ReaderName,
  board: ReaderBoard,
): Promise<unknown> {
  const protocol = protocols[config.protocol];
  const decode = createDecoder(protocol);
  let isFound = false;
  let heardAt = performance.now();

  const sighted = (uid: Sighting): void => {
    heardAt = performance.now();
    if (!isFound) board.found(reader, { holdsCard: uid !== null });
    else if (uid) board.read(reader.id, { uid });
    else board.lifted(reader.id);
    isFound = true;
  };

  let timer: NodeJS.Timeout | undefined;
  return new Promise((lose) => {
    port.on('data', (chunk: Buffer) => decode(chunk).forEach(sighted));
    port.on('error', lose);
    port.on('close', () => lose('The port was closed.'));
    timer = setInterval(() => {
      const quietMs = performance.now() - heardAt;
      // A port that is only listened to reports nothing when its device is unplugged.
      if (config.path.startsWith('/') && !existsSync(config.path)) lose('The port is gone.');
      else if (protocol.poll && quietMs > silentAfterMs) lose('The reader does not answer.');
      else if (protocol.poll) port.write(protocol.poll);
      else if (quietMs > liftedAfterMs) sighted(null);
    }, pollMs);
  }).finally(() => clearInterval(timer));
}

function keepOpen(Port: typeof SerialPort, config: SerialReader, board: ReaderBoard): Driver {
  const { path } = config;
  const reader: ReaderName = {
    id: serialReaderId(path),
    name: `${protocols[config.protocol].name} on ${path}`,
    family: 'serial',
  };
  let port: SerialPort | undefined;
  let isWanted = true;
  const close = (): void => {
    if (port?.isOpen) port.close(() => undefined);
  };

  board.disconnected(reader);
  const opener = repeat(reopenMs, async () => {
    const opening = new Port({ path, baudRate, autoOpen: false });
    port = opening;
    const failure = await new Promise<Error | null>((opened) => opening.open(opened));
    const cause = failure ?? (isWanted ? await follow(opening, config, reader, board) : undefined);
    close();
    if (isWanted) board.disconnected(reader, causeOf(cause));
  });

  return {
    stop() {
      isWanted = false;
      opener.stop();
      close();
      board.forget(reader.id);
    },
  };
}

export interface SerialDriver extends Driver {
  configure(wishes: SerialWishes): void;
}

function keepListing(Port: typeof SerialPort, board: ReaderBoard): Driver {
  return repeat(2000, async () => {
    const ports = (await Port.list().catch(() => [])) as { path: string; vendorId?: string }[];
    // Linux lists dozens of built-in ports that have nothing on them.
    board.setSerialPorts(
      ports
        .filter(({ vendorId, path }) => vendorId ?? !path.startsWith('/dev/ttyS'))
        .map(({ path }) => path),
    );
  });
}

/** Serial readers do not announce themselves, so only the ports that a person has named are opened. */
export function startSerial(Port: typeof SerialPort, board: ReaderBoard): SerialDriver {
  const running = new Map<string, Driver>();
  let lister: Driver | undefined;

  const configure = ({ serialReaders: readers, listsPorts }: SerialWishes): void => {
    lister?.stop();
    lister = listsPorts ? keepListing(Port, board) : undefined;
    const wanted = new Map(readers.map((config) => [`${config.protocol} ${config.path}`, config]));
    for (const [key, driver] of running) {
      if (wanted.has(key)) continue;
      driver.stop();
      running.delete(key);
    }
    for (const [key, config] of wanted) {
      if (!running.has(key)) running.set(key, keepOpen(Port, config, board));
    }
  };

  return {
    configure,
    stop: () => configure({ serialReaders: [], listsPorts: false }),
  };
}
