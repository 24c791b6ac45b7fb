/** Pasted text brings zero-width spaces and direction marks, and fixed-width exports pad with NUL. */
const blank = /[\s\u200b\u200e\u200f\u202a-\u202e\u2060]/;

export function trimCell(cell: string): string {
  const isBlankAt = (index: number): boolean => {
    const code = cell.charCodeAt(index);
    return code === 0 || ((code <= 0x20 || code >= 0xa0) && blank.test(cell.charAt(index)));
  };
  let start = 0;
  let end = cell.length;
  while (start < end && isBlankAt(start)) start += 1;
  while (start < end && isBlankAt(end - 1)) end -= 1;
  return cell.slice(start, end);
}
