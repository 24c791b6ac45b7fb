/** Readers type a key every few milliseconds. A quick typist needs 80 or more. */
const longestGapMs = 100;
const longestMeanGapMs = 40;
const shortestId = 4;
export const longestTypedId = 40;

const separators: Record<string, string> = {
  Comma: ',',
  Period: ',',
  Minus: '-',
  Semicolon: ':',
  Slash: '/',
};

/** Goes by the key's place, since a reader presses a US keyboard's keys whatever the layout is. */
function characterOf(code: string): string | undefined {
  const [, character] = /^(?:Digit|Numpad|Key)([0-9A-F])$/.exec(code) ?? [];
  return character ?? separators[code];
}

export type KeyVerdict =
  /** This key may be the first of a reader's burst. */
  { kind: 'started' } | { kind: 'finished'; text: string } | { kind: 'other' };

/** Tells a keyboard-style reader from a person. Give it every key press, with the event's time. */
export function createBurstDetector(): (code: string, atMs: number) => KeyVerdict {
  let burst = { text: '', startedAt: 0, isId: true };
  let lastKeyAt = -Infinity;

  return (code, atMs) => {
    if (/^(Shift|CapsLock|NumLock)/.test(code)) return { kind: 'other' };
    const continues = atMs - lastKeyAt <= longestGapMs;
    lastKeyAt = atMs;

    if (code === 'Enter' || code === 'NumpadEnter') {
      const { text, startedAt, isId } = burst;
      lastKeyAt = -Infinity;
      const quick = continues && (atMs - startedAt) / text.length <= longestMeanGapMs;
      const fits =
        isId && /\d/.test(text) && text.length >= shortestId && text.length <= longestTypedId;
      return quick && fits ? { kind: 'finished', text } : { kind: 'other' };
    }

    const character = characterOf(code);
    if (!continues) burst = { text: '', startedAt: atMs, isId: true };
    if (character) burst.text += character;
    else burst.isId = false;
    return { kind: continues ? 'other' : 'started' };
  };
}
