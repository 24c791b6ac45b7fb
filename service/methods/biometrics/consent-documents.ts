import english from '#assets/languages/en/consent.json' with { type: 'json' };
import spanish from '#assets/languages/es/consent.json' with { type: 'json' };
import { biometrics, type ConsentDocument } from '#contract/methods/biometrics';
import { asPlaceholder, fillTemplate, placeholdersIn } from '#contract/people/messaging';
import { invalidFields, message, type Language } from '#contract/platform/core';
import { readCompany } from '#service/platform/companies';
import { handle, type Handler, type ReadContext, type WriteContext } from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    consentDocuments: { language: Language; version: number; wording: string };
  }
}

const standardWording: Record<Language, string> = {
  en: english.paragraphs.join('\n\n'),
  es: spanish.paragraphs.join('\n\n'),
};

export async function consentDocument(
  context: ReadContext,
  language: Language,
): Promise<ConsentDocument> {
  const newest = await context.db
    .selectFrom('consentDocuments')
    .select(['version', 'wording'])
    .where('language', '=', language)
    .orderBy('version', 'desc')
    .limit(1)
    .executeTakeFirst();
  const { version, wording } = newest ?? { version: 1, wording: standardWording[language] };
  const text = fillTemplate(wording, { company: (await readCompany(context)).name });
  return { language, version, wording, text, isCustom: wording !== standardWording[language] };
}

async function publish(
  context: WriteContext,
  language: Language,
  wording: string,
): Promise<ConsentDocument> {
  const current = await consentDocument(context, language);
  if (wording === current.wording) return current;
  const version = current.version + 1;
  await context.db.insertInto('consentDocuments').values({ language, version, wording }).execute();
  context.audit({ detail: { language, version } });
  return consentDocument(context, language);
}

export const consentDocumentHandlers: Handler[] = [
  handle(biometrics.consentDocument, ({ language }, context) => consentDocument(context, language)),

  handle(biometrics.saveConsentDocument, ({ language, wording }, context) => {
    const unknown = placeholdersIn(wording).find((name) => name !== 'company');
    if (unknown) {
      const names = { name: asPlaceholder(unknown), allowed: asPlaceholder('company') };
      throw invalidFields({ wording: message('fields', 'consentPlaceholder', names) });
    }
    return publish(context, language, wording);
  }),

  handle(biometrics.resetConsentDocument, ({ language }, context) =>
    publish(context, language, standardWording[language]),
  ),
];
