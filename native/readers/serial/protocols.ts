import type { SerialReader } from '#contract/methods/readers';

/** A UID in hex, or null for the reader's word that no card is near. */
export type Sighting = string | null;

export interface SerialProtocol {
  name: string;
  /** Sent over and over to a reader that speaks only when asked. */
  poll?: string;
  /** Matches one whole frame. Frames may arrive split anywhere, and with noise between them. */
  frame: RegExp;
  /** Undefined for a frame that is damaged. */
  parse(frame: string): Sighting | undefined;
}

const [startOfText, endOfText] = [String.fromCharCode(2), String.fromCharCode(3)];

const twn4: SerialProtocol = {
  name: 'Elatec TWN4',
  poll: '050010\r',
  frame: /[0-9A-F]*\r/i,
  parse(frame) {
    if (frame === '0000\r') return null;
    // No error, found, the tag's type, its bit count, its byte count, and then the bytes.
    const [, byteCount = '', uid = ''] = /^0001....(..)(.+)\r$/.exec(frame) ?? [];
    return uid.length >= 6 && uid.length === parseInt(byteCount, 16) * 2
      ? uid.toUpperCase()
      : undefined;
  },
};

const rdm6300: SerialProtocol = {
  name: 'RDM6300',
  frame: new RegExp(`${startOfText}[0-9A-F]{10}([0-9A-F]{2}(\r\n)?|\r\n)${endOfText}`, 'i'),
  parse(frame) {
    const uid = frame.slice(1, 11).toUpperCase();
    const checksum = frame.slice(11, 13);
    const expected = Buffer.from(uid, 'hex').reduce((sum, byte) => sum ^ byte, 0);
    // Some models send a line end in place of the checksum.
    return checksum === '\r\n' || parseInt(checksum, 16) === expected ? uid : undefined;
  },
};

export const protocols: Record<SerialReader['protocol'], SerialProtocol> = { twn4, rdm6300 };

const longestFrame = 128;

/** Returns a function that takes bytes as they come, and gives the sightings that they complete. */
export function createDecoder(protocol: SerialProtocol): (chunk: Buffer) => Sighting[] {
  let pending = '';
  return (chunk) => {
    pending += chunk.toString('latin1');
    const sightings: Sighting[] = [];
    for (let match = protocol.frame.exec(pending); match; match = protocol.frame.exec(pending)) {
      pending = pending.slice(match.index + match[0].length);
      const sighting = protocol.parse(match[0]);
      if (sighting !== undefined) sightings.push(sighting);
    }
    pending = pending.slice(-longestFrame);
    return sightings;
  };
}
