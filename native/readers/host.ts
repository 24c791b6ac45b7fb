import type { DriverFault, FromReaderHost } from '../../contract/readers/index.ts';
import { causeOf, ReaderBoard } from './board.ts';
import { startPcProx } from './pcprox.ts';
import { loadPcscBinding, startPcsc } from './pcsc/index.ts';
import { startSerial, type SerialDriver } from './serial/driver.ts';

export interface ReaderHost extends SerialDriver {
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
  const serialport = await load('serial', import('serialport'));
  const serial = serialport && startSerial(serialport.SerialPort, board);

  return {
    pcscBinding: binding?.name,
    configure: (readers) => serial?.configure(readers),
    stop: () => [pcsc, pcProx, serial].forEach((driver) => driver?.stop()),
  };
}
