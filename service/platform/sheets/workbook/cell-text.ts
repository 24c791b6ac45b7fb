import type { XmlVisitor } from '#service/platform/core';
import { longestRow, unreadable } from '../limits.ts';

/** What XML cannot carry or would change, and the underscore of anything like an escape. */
const needsEscape = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/gu;

export function escapeText(text: string): string {
  return text.replace(
    needsEscape,
    (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}

/** Gathers a cell's value or a string's runs, without the phonetic guides of Japanese names. */
export class CellText implements XmlVisitor {
  #text = '';
  #isInText = false;
  #isInGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.#isInGuide = true;
    this.#isInText = (name === 't' || name === 'v') && !this.#isInGuide;
  }

  text(text: string): void {
    if (this.#isInText) this.#text += text;
    if (this.#text.length > longestRow) throw unreadable('workbookDamaged');
  }

  close(name: string): void {
    if (name === 'rPh') this.#isInGuide = false;
    this.#isInText = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return unescapeText(text);
  }
}
