// This runs inside other people's pages, in a world of its own that their scripts cannot reach. It
// is sent as text, so the function may use nothing from outside itself.

export type Field = 'userName' | 'password' | 'any';

export interface PageTask {
  origin: string;
  action: 'find' | 'fill' | 'click' | 'submit';
  field: Field;
  /** Empty to find a sign-in field by its looks. */
  selector: string;
  text?: string;
}

export type PageAnswer = 'done' | 'absent' | 'otherOrigin';

export function actInPage({ origin, action, field, selector, text }: PageTask): PageAnswer {
  // Main has checked too, but the page may have moved on while this was on its way.
  if (location.origin !== origin || self.origin !== origin) return 'otherOrigin';

  const shown = (within: ParentNode, wanted: string): HTMLElement[] =>
    Array.from(within.querySelectorAll<HTMLElement>(wanted)).filter(
      (element) =>
        element.checkVisibility({ visibilityProperty: true }) && !element.matches(':disabled'),
    );
  const passwordField = (): HTMLElement | undefined =>
    shown(document, selector || 'input:not([autocomplete~=new-password])').find((element) =>
      // Anywhere else, a password could be shown, or posted for others to read.
      element.matches('input[type=password]'),
    );
  const userNameField = (): HTMLElement | undefined => {
    const typed = 'input:is([type=text], [type=email], :not([type]))';
    const password = passwordField();
    if (password) {
      const inputs = shown(password.closest('form') ?? document, `${typed}, input[type=password]`);
      return inputs.slice(0, inputs.indexOf(password)).findLast((input) => input.matches(typed));
    }
    const hints = '[autocomplete~=username], [name*=user i], [name*=login i], [id*=user i]';
    return shown(document, `${typed}:is(${hints})`)[0];
  };
  const find = (): HTMLElement | undefined => {
    if (field === 'password') return passwordField();
    return selector ? shown(document, selector)[0] : userNameField();
  };

  const element = find();
  if (!element) return 'absent';
  if (action === 'click') element.click();
  if (action === 'fill') {
    if (!element.matches('input, textarea, select')) return 'absent';
    element.focus();
    (element as HTMLInputElement).value = text ?? '';
    for (const name of ['input', 'change'])
      element.dispatchEvent(new Event(name, { bubbles: true }));
  }
  if (action === 'submit') {
    const form = element.closest('form');
    const [button] = form ? shown(form, '[type=submit], button:not([type])') : [];
    if (button) button.click();
    else if (form) form.requestSubmit();
    else element.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  }
  return 'done';
}
