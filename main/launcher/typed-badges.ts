// A keyboard-style reader types wherever the cursor is, and that may be in someone else's site.
import type { WebContents } from 'electron';
import { createBurstDetector } from '#contract/methods/readers';

/** Runs in the site's page, as text. It deletes only what it finds just before the cursor. */
async function takeBack(typed: string): Promise<void> {
  const textBeforeCursor = (): string => {
    let field = document.activeElement;
    while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
      return field.value.slice(0, field.selectionEnd ?? undefined);
    const selection = getSelection();
    return selection?.focusNode?.textContent?.slice(0, selection.focusOffset) ?? '';
  };
  // The last keys may still be on their way to the page.
  for (let tries = 0; !textBeforeCursor().endsWith(typed); tries += 1) {
    if (tries === 10) return;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  // It is deprecated, and nothing else edits as Backspace does.
  for (let left = typed.length; left > 0; left -= 1) document.execCommand('delete');
}

/** Keys are never held back, so the page has had all but the Enter by the time a tap is known. */
export function catchTypedBadges(contents: WebContents, onTap: (text: string) => void): void {
  const detect = createBurstDetector();
  let typed = '';
  contents.on('before-input-event', (event, { type, code, key, isAutoRepeat }) => {
    if (type !== 'keyDown') return;
    const verdict = detect(isAutoRepeat ? '' : code, performance.now());
    if (verdict.kind === 'started') typed = '';
    if (key.length === 1) typed += key;
    if (verdict.kind !== 'finished') return;

    event.preventDefault();
    (contents.focusedFrame ?? contents.mainFrame)
      .executeJavaScript(`(${takeBack.toString()})(${JSON.stringify(typed)})`)
      .catch(() => undefined);
    onTap(verdict.text);
  });
}
