// What the reader host shares with main. It imports no schema, which keeps that process small.
import type { Reader, Reading, SerialReader } from './reader.ts';

export const serialReaderId = (path: string): string => `serial:${path}`;

/** A driver that cannot work at all, such as PC/SC with its service stopped. */
export interface DriverFault {
  driver: 'pcsc' | 'hid' | 'serial' | 'host';
  cause: string;
}

/** How often the reader host shows that no driver has blocked it. */
export const heartbeatMs = 1000;

export interface SerialWishes {
  serialReaders: SerialReader[];
  /** Only while someone may choose one: on Linux, each listing starts a program. */
  listsPorts: boolean;
}

export type ToReaderHost = { kind: 'configure' } & SerialWishes;

export type FromReaderHost =
  | { kind: 'status'; readers: Reader[]; faults: DriverFault[]; serialPorts: string[] }
  | { kind: 'read'; readerId: string; reading: Reading }
  | { kind: 'heartbeat' };
