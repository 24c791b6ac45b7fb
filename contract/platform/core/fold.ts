/** Letters that Unicode does not split into a plain letter and an accent. */
const plainLetters: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ς: 'σ',
};

/** Drops case and accents here, because the two database engines do it differently. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[øłđðħıßæœþς]/g, (letter) => plainLetters[letter] ?? letter);
}

/** Also drops punctuation, so that `obrien` finds O'Brien and `(312) 555-0142` finds +13125550142. */
export function searchWords(text: string): string[] {
  return fold(text)
    .replace(/[-+.'’()]/g, '')
    .split(/[\s,]+/)
    .filter(Boolean);
}
