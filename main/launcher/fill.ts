import type { RpaSettings, RpaStep, WebSettings } from '#contract/access/applications';
import type { Credential, LaunchOutcome } from '#contract/access/launcher';
import { Stopped, type SitePage } from './site-page.ts';

/** Each field is filled once, so a stored password that is wrong cannot lock the account. */
async function fillSignIn(
  page: SitePage,
  settings: WebSettings,
  credential: Credential,
): Promise<LaunchOutcome> {
  const fieldOf = (field: keyof Credential) => ({ field, selector: settings[`${field}Selector`] });
  const has = (field: keyof Credential) => page.act({ action: 'find', ...fieldOf(field) });
  const fill = (field: keyof Credential) =>
    page.act({ action: 'fill', ...fieldOf(field), text: credential[field] });
  const submit = (field: keyof Credential) =>
    settings.submitSelector
      ? page.act({ action: 'click', field: 'any', selector: settings.submitSelector })
      : page.act({ action: 'submit', ...fieldOf(field) });

  if (!(await page.soon(async () => (await has('password')) || has('userName'))))
    return { name: 'noForm' };
  await fill('userName');
  // Some sites ask for the name on one page, and for the password on the next.
  if (!(await has('password')) && settings.submits) await submit('userName');
  if (!(await page.soon(async () => (await has('password')) && fill('password'))))
    return { name: 'noForm' };
  if (settings.submits) await submit('password');
  return { name: 'done' };
}

async function runStep(
  page: SitePage,
  { action, target: selector, source, text }: RpaStep,
  credential: Credential | null,
): Promise<boolean> {
  if (action === 'open') return page.open(selector);
  const field = action === 'fill' && source === 'password' ? 'password' : 'any';
  if (!(await page.soon(() => page.act({ action: 'find', field, selector })))) return false;
  if (action === 'wait') return true;
  if (action === 'click') return page.act({ action, field, selector });
  return page.act({
    action,
    field,
    selector,
    text: source === 'text' ? text : credential?.[source],
  });
}

export async function fillIn(
  page: SitePage,
  settings: WebSettings | RpaSettings,
  credential: Credential | null,
): Promise<LaunchOutcome> {
  try {
    if (settings.kind === 'web')
      return credential ? await fillSignIn(page, settings, credential) : { name: 'noForm' };
    for (const [index, step] of settings.steps.entries())
      if (!(await runStep(page, step, credential))) return { name: 'stepFailed', step: index + 1 };
    return { name: 'done' };
  } catch (error) {
    if (error instanceof Stopped) return error.outcome;
    throw error;
  }
}
