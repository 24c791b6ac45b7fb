/** A leading apostrophe keeps a spreadsheet from running the text as a formula. */
export function guard(text: string): string {
  return /^'*[=+\-@\t\r]/.test(text) ? `'${text}` : text;
}

/** Undoes the guard, and the `="00123"` by which reports keep their zeros in Excel. */
export function unguard(text: string): string {
  if (text.startsWith("'")) return /^'+[=+\-@\t\r]/.test(text) ? text.slice(1) : text;
  return text.startsWith('="') ? text.replace(/^="([^"]*)"\s*$/, '$1') : text;
}
