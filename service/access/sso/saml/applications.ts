import { certificateWarningDays } from '#contract/access/sso';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { settingsOfKind } from '#service/access/applications';
import {
  countOf,
  days,
  readCertificate,
  type Reaction,
  type ReadContext,
} from '#service/platform/core';

export async function samlApplications({ db }: ReadContext) {
  const rows = await db.selectFrom('applications').selectAll().where('kind', '=', 'saml').execute();
  return rows.map((application) => ({ application, ...settingsOfKind(application, 'saml') }));
}

/** What the contract cannot check: a request finds its application by the entity ID alone. */
export const checkSamlSettings: Reaction = async (context, { subject }) => {
  const all = await samlApplications(context);
  const saved = all.find(({ application }) => application.id === subject?.id);
  if (!saved) return;
  const rival = all.find((other) => other !== saved && other.entityId === saved.entityId);
  if (rival) throw refusal('entityIdTaken', { name: rival.application.name }, 'settings.entityId');

  const certificate = saved.requestCertificate;
  if (certificate && readCertificate(certificate)?.publicKey.asymmetricKeyType !== 'rsa')
    throw invalidFields({
      'settings.requestCertificate': message('fields', 'certificateUnreadable'),
    });
};

export const expiryOf = (certificate: string | null): number | null =>
  readCertificate(certificate ?? '')?.validToDate.getTime() ?? null;

const warnedBefore = ({ now }: ReadContext): number => now + days(certificateWarningDays);

const activeOnes = async (context: ReadContext) =>
  (await samlApplications(context)).filter(({ application }) => application.status === 'active');

/** It matters only while some application trusts it. */
export async function countOwnExpiring(context: ReadContext): Promise<number> {
  if ((await activeOnes(context)).length === 0) return 0;
  const inUse = context.db.selectFrom('signingKeys').where('state', '=', 'active');
  return countOf(inUse.where('expiresAt', '<', warnedBefore(context)));
}

export async function countTheirsExpiring(context: ReadContext): Promise<number> {
  return (await activeOnes(context)).filter(
    ({ requestCertificate }) => (expiryOf(requestCertificate) ?? Infinity) < warnedBefore(context),
  ).length;
}
