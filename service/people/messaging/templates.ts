import english from '#assets/languages/en/templates.json' with { type: 'json' };
import spanish from '#assets/languages/es/templates.json' with { type: 'json' };
import {
  messaging,
  templateName,
  wordingProblems,
  type MailTemplate,
  type TemplateName,
  type Wording,
} from '#contract/people/messaging';
import { invalidFields, type Language } from '#contract/platform/core';
import {
  changesBetween,
  handle,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    mailTemplates: Wording & { language: Language; template: TemplateName };
  }
}

export const standardWords: Record<Language, typeof english> = { en: english, es: spanish };

export async function mailTemplate(
  { db }: ReadContext,
  language: Language,
  template: TemplateName,
): Promise<MailTemplate> {
  const custom = await db
    .selectFrom('mailTemplates')
    .select(['subject', 'body'])
    .where('language', '=', language)
    .where('template', '=', template)
    .executeTakeFirst();
  return { template, ...(custom ?? standardWords[language].mail[template]), isCustom: !!custom };
}

/** Gives the mail this wording. Only one that differs from the standard is stored. */
async function reword(
  context: WriteContext,
  language: Language,
  template: TemplateName,
  { subject, body }: Wording,
): Promise<void> {
  const { db } = context;
  const old = await mailTemplate(context, language, template);
  const changes = changesBetween({ subject: old.subject, body: old.body }, { subject, body });
  if (Object.keys(changes).length === 0) return;

  await db
    .deleteFrom('mailTemplates')
    .where('language', '=', language)
    .where('template', '=', template)
    .execute();
  const standard = standardWords[language].mail[template];
  if (subject !== standard.subject || body !== standard.body)
    await db.insertInto('mailTemplates').values({ language, template, subject, body }).execute();
  context.audit({ detail: { template, language }, changes });
}

export const templateHandlers: Handler[] = [
  handle(messaging.templates, async ({ language }, context) => ({
    rows: await Promise.all(
      templateName.options.map((template) => mailTemplate(context, language, template)),
    ),
  })),

  handle(messaging.saveTemplate, async ({ language, template, ...wording }, context) => {
    const problems = wordingProblems(template, wording);
    if (Object.keys(problems).length > 0) throw invalidFields(problems);
    await reword(context, language, template, wording);
  }),

  handle(messaging.resetTemplates, async ({ language, template }, context) => {
    for (const name of template ? [template] : templateName.options)
      await reword(context, language, name, standardWords[language].mail[name]);
  }),
];
