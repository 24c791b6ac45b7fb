import { message, z } from '#contract/platform/core';

/** Each kind of message, and the values that its sender gives. `name` and `company` are added to all. */
export interface TemplateValues {
  code: { code: string; minutes: number };
  /** By mail there is no code. */
  enrolment: { link: string; code?: string; minutes: number };
  invitation: { link: string; userName: string; days: number };
  resetPassword: { link: string; minutes: number };
  resetPin: { link: string; minutes: number };
  verifyEmail: { link: string; hours: number };
  factorAdded: { factor: string };
  factorRemoved: { factor: string };
  planNotice: { notice: string };
  epcsNotice: { notice: string };
}

export type TemplateName = keyof TemplateValues;

/** A mail is of no use without the first of its values, so its text must hold that one. */
const mailValues = {
  code: ['code', 'minutes'],
  enrolment: ['link', 'minutes'],
  invitation: ['link', 'userName', 'days'],
  resetPassword: ['link', 'minutes'],
  resetPin: ['link', 'minutes'],
  verifyEmail: ['link', 'hours'],
  factorAdded: ['factor'],
  factorRemoved: ['factor'],
  planNotice: ['notice'],
  epcsNotice: ['notice'],
} as const satisfies { [Name in TemplateName]: (keyof TemplateValues[Name])[] };

export const templateName = z.enum(Object.keys(mailValues) as TemplateName[]);

export interface Wording {
  subject: string;
  body: string;
}

export type Filling = Record<string, string | number | undefined>;

const placeholder = /\{\{ *(\w+) *\}\}/g;

export const asPlaceholder = (name: string): string => `{{${name}}}`;

export const placeholdersIn = (text: string): string[] =>
  Array.from(text.matchAll(placeholder), ([, name = '']) => name);

export function placeholdersOf(template: TemplateName): string[] {
  return [...mailValues[template], 'name', 'company'];
}

/** In one pass, so that a name which looks like a placeholder stays a name. */
export function fillTemplate(text: string, values: Filling): string {
  return text.replace(placeholder, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

/** What is wrong with a mail's subject and its body, for each that has a fault. */
export function wordingProblems(template: TemplateName, wording: Wording): Partial<Wording> {
  const allowed = placeholdersOf(template);
  const [needed] = mailValues[template];
  const problems: Partial<Wording> = {};
  if (!placeholdersIn(wording.body).includes(needed))
    problems.body = message('fields', 'placeholderMissing', { name: asPlaceholder(needed) });

  for (const part of ['subject', 'body'] as const) {
    const unknown = placeholdersIn(wording[part]).find((name) => !allowed.includes(name));
    if (unknown) {
      problems[part] = message('fields', 'placeholderUnknown', {
        name: asPlaceholder(unknown),
        allowed: allowed.map(asPlaceholder).join(', '),
      });
    } else if (/\{\{|\}\}/.test(wording[part].replace(placeholder, ' '))) {
      problems[part] = message('fields', 'placeholderBroken', { name: asPlaceholder('name') });
    }
  }
  return problems;
}
