import type { DriverFault, FromReaderHost, SerialWishes } from '#contract/methods/readers';
import { causeOf, ReaderBoard, type Driver } from './board.ts';
import { startPcProx } from './pcprox.ts';
import { loadPcscBinding, startPcsc } from './pcsc/index.ts';
import { startSerial, type SerialDriver } from './serial/driver.ts';

export interface ReaderHost extends Driver {
  configure(wishes: SerialWishes): Promise<void>;
  pcscBinding: string | undefined;
}

/** Starts every driver whose addon loads. One that does not is reported, and stops no other. */
export async function startReaderHost(
  send: (message: FromReaderHost) => void,
): Promise<ReaderHost> {
  const board = new ReaderBoard(send);
  const load = <Library>(
    driver: DriverFault['driver'],
    loading: Promise<Library>,
  ): Promise<Library | undefined> =>
    loading.catch((error: unknown) => void board.setFault(driver, causeOf(error)));

  const binding = await load('pcsc', loadPcscBinding());
  const pcsc = binding && startPcsc(binding, board);
  const hid = await load('hid', import('node-hid'));
  const pcProx = hid && startPcProx(hid.default, board);
  // Most desks have no serial reader, and are spared its library.
  let loadingSerial: Promise<unknown> | undefined;
  let serial: SerialDriver | undefined;
  const loadSerial = async (): Promise<void> => {
    const serialport = await load('serial', import('serialport'));
    serial = serialport && startSerial(serialport.SerialPort, board);
  };

  return {
    pcscBinding: binding?.name,
    async configure(wishes) {
      if (wishes.listsPorts || wishes.serialReaders.length > 0) loadingSerial ??= loadSerial();
      await loadingSerial;
      serial?.configure(wishes);
    },
    stop: () => [pcsc, pcProx, serial].forEach((driver) => driver?.stop()),
  };
}
