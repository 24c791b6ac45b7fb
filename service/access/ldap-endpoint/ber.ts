import { BerReader, BerWriter } from 'ldapts';

export interface Element {
  tag: number;
  body: Buffer;
}

/** Ends the connection: nothing after such a message can be trusted to begin where it seems to. */
export class MalformedMessage extends Error {}

export const tags = { integer: 0x02, text: 0x04, enumerated: 0x0a, sequence: 0x30, set: 0x31 };

/** The first element's whole length, or undefined while its header has not all come. */
export function lengthOfFirst(bytes: Buffer): { header: number; whole: number } | undefined {
  const reader = new BerReader(bytes);
  try {
    if (reader.readSequence() === null) return undefined;
  } catch {
    throw new MalformedMessage('The message is not BER.');
  }
  // The reader's length is signed, and wraps past 2 GB.
  return { header: reader.offset, whole: reader.offset + (reader.length >>> 0) };
}

export function elementsIn(bytes: Buffer): Element[] {
  const elements: Element[] = [];
  for (let rest = bytes; rest.length > 0;) {
    const length = lengthOfFirst(rest);
    if (!length || length.whole > rest.length)
      throw new MalformedMessage('The message is cut short.');
    elements.push({ tag: rest.readUInt8(), body: rest.subarray(length.header, length.whole) });
    rest = rest.subarray(length.whole);
  }
  return elements;
}

export function present(element: Element | undefined): Element {
  if (!element) throw new MalformedMessage('A part of the message is missing.');
  return element;
}

export const partsOf = (element: Element | undefined): Element[] =>
  elementsIn(present(element).body);

export const textOf = (element: Element | undefined): string => present(element).body.toString();

export function numberOf(element: Element | undefined): number {
  const { body } = present(element);
  if (body.length < 1 || body.length > 4) throw new MalformedMessage('A number is out of range.');
  return body.readIntBE(0, body.length);
}

function written(write: (writer: BerWriter) => void): Buffer {
  const writer = new BerWriter({ size: 64, growthFactor: 2 });
  write(writer);
  return writer.buffer;
}

export const number = (value: number, tag = tags.integer): Buffer =>
  written((writer) => writer.writeInt(value, tag));

export function wrap(tag: number, parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const header = written((writer) => {
    writer.writeByte(tag);
    writer.writeLength(body.length);
  });
  return Buffer.concat([header, body]);
}

export const text = (value: string, tag = tags.text): Buffer => wrap(tag, [Buffer.from(value)]);
