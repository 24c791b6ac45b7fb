import {
  fillTemplate,
  placeholdersIn,
  templateName,
  type Channel,
  type Filling,
} from '#contract/people/messaging';
import { wordsOf } from '#contract/platform/core';
import { factorName } from '#contract/sign-in/factors';
import { fullName, type UserRow } from '#service/people/users';
import { readCompany, settingsOf } from '#service/platform/companies';
import type { ReadContext } from '#service/platform/core';
import type { Content, MessageRow } from './message.ts';
import { mailTemplate, standardWords } from './templates.ts';

/** A voice would read 482913 as a quantity. The commas make it pause after each digit. */
const digitByDigit = (code: string): string => Array.from(code).join(', ');

/** Leaves out each line that needs a value which this message does not have. */
function linesWithValues(text: string, values: Filling): string {
  const lines = text.split('\n');
  return lines
    .filter((line) => placeholdersIn(line).every((name) => values[name] !== undefined))
    .join('\n');
}

/** Writes a message in the person's language, or in the company's if theirs is not offered. */
export async function contentFor(
  context: ReadContext,
  user: UserRow | undefined,
  { channel, kind }: { channel: Channel; kind: MessageRow['kind'] },
  given: Filling,
): Promise<Content> {
  const company = await readCompany(context);
  const { languages, defaultLanguage } = settingsOf(company);
  const language = languages.find((offered) => offered === user?.language) ?? defaultLanguage;
  const words = standardWords[language];

  const factor = factorName.safeParse(given.factor).data;
  const values: Filling = {
    ...given,
    ...(factor && { factor: wordsOf('messages', language).factorsInMail[factor] }),
    ...(channel === 'call' && given.code && { code: digitByDigit(String(given.code)) }),
    name: user && fullName(user),
    company: company.name,
  };
  const secrets = [given.code, values.code, given.link].flatMap((value) =>
    value ? [String(value)] : [],
  );
  const shared = { company: company.name, language, secrets };

  if (channel === 'email') {
    const template = templateName.safeParse(kind).data;
    const { subject, body } = template
      ? await mailTemplate(context, language, template)
      : words.mail[kind];
    return { ...shared, subject: fillTemplate(subject, values), text: fillTemplate(body, values) };
  }
  const short: Partial<Record<typeof kind, string>> = words.short;
  const text = channel === 'call' && kind === 'code' ? words.spokenCode : (short[kind] ?? '');
  return { ...shared, subject: null, text: fillTemplate(linesWithValues(text, values), values) };
}
