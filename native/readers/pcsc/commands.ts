export const getUid = Buffer.from('FFCA000000', 'hex');

/** Asks an OMNIKEY 5427 CK for the access-control bits. No vendor's document confirms it. */
export const getAccessBits = Buffer.from('FF70076B07A005A10380010400', 'hex');

/** An ACR122U's buzzer, once, for 100 ms. */
export const beep = Buffer.from('FF0040000401010101', 'hex');

const uidLengths = [4, 7, 8, 10];

const statusWords: Record<string, string> = {
  '6300': 'The reader could not read the card.',
  '6a81': 'The reader does not give serial numbers for this card.',
};

function dataOf(response: Buffer): Buffer | null {
  return response.subarray(-2).toString('hex') === '9000' ? response.subarray(0, -2) : null;
}

/** A card that is pulled away mid-read can answer with success and no bytes, so the length counts too. */
export function parseUid(response: Buffer): string {
  const uid = dataOf(response);
  if (uid && uidLengths.includes(uid.length)) return uid.toString('hex').toUpperCase();
  throw new Error(statusWords[response.toString('hex')] ?? 'The card left before it was read.');
}

/** The answer is `9D len 03 len pad data…`, of which the last `pad` bits are filling. */
export function parseAccessBits(response: Buffer): string | undefined {
  const answer = dataOf(response);
  if (!answer || answer.length < 7) return undefined;
  const [outerTag, outerLength, innerTag, innerLength, padding = 0] = answer;
  const isFramed =
    outerTag === 0x9d &&
    outerLength === answer.length - 2 &&
    innerTag === 0x03 &&
    innerLength === answer.length - 4;
  if (!isFramed || padding > 7) return undefined;

  const bits = Array.from(answer.subarray(5), (byte) => byte.toString(2).padStart(8, '0')).join('');
  return bits.slice(0, bits.length - padding);
}

const storageCardNames: Record<number, string> = {
  0x0001: 'MIFARE Classic 1K',
  0x0002: 'MIFARE Classic 4K',
  0x0003: 'MIFARE Ultralight',
  0x003b: 'FeliCa',
};

/** Only a label for the Readers page. The UID is asked for whatever the ATR says. */
export function cardTypeOf(atr: Buffer): string | undefined {
  const hex = atr.toString('hex');
  if (hex === '3b8180018080') return 'MIFARE DESFire';
  const checksumHolds = atr.subarray(1).reduce((sum, byte) => sum ^ byte, 0) === 0;
  if (atr.length !== 20 || !hex.startsWith('3b8f8001804f0ca000000306') || !checksumHolds)
    return undefined;

  const name = atr.readUInt16BE(13);
  return name >= 0x0017 && name <= 0x0020 ? 'iCLASS' : storageCardNames[name];
}
