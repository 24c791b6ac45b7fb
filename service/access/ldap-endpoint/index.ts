import { ldapEndpoint, type LdapListener } from '#contract/access/ldap-endpoint';
import { findApplication, settingsOfKind } from '#service/access/applications';
import { deniedAmong } from '#service/access/policies';
import type { Feature } from '#service/feature';
import {
  changesBetween,
  days,
  handle,
  handleInSteps,
  newCertificate,
  readCertificate,
  type Handler,
  type Protocol,
  type ReadContext,
} from '#service/platform/core';
import type { LdapRules } from './bind.ts';
import { keyOwner, Listener, sealedLdapKeys, type EndpointRow } from './listener.ts';
import { namesUnder } from './names.ts';

/** Not 636, which only root may listen on. */
const usualPort = 6636;

/** How soon a change that was made at another instance is followed. */
const lookEveryMs = 5000;

const hostNameOf = ({ address }: ReadContext): string => new URL(address.url).hostname;

/** The one that there is, while it fits the address and has a year to go. */
async function certificateFor(context: ReadContext, before: EndpointRow | undefined) {
  const [hostName, { now, keyring }] = [hostNameOf(context), context];
  const end = readCertificate(before?.certificate ?? '')?.validToDate.getTime() ?? 0;
  if (before?.hostName === hostName && end > now + days(365)) return before;
  const { key, certificate } = await newCertificate({
    commonName: hostName,
    hostNames: [...new Set([hostName.replace(/[[\]]/g, ''), 'localhost', '127.0.0.1'])],
    notBefore: now - days(1),
    notAfter: now + days(10 * 365),
  });
  return { hostName, certificate, sealedKey: keyring.seal(key, keyOwner) };
}

const setEndpoint = handleInSteps(ldapEndpoint.set, async ({ isOn, ...input }, context) => {
  const before = await context.db.selectFrom('ldapEndpoints').selectAll().executeTakeFirst();
  const { hostName, certificate, sealedKey } = await certificateFor(context, before);
  const port = input.port ?? before?.port ?? usualPort;
  return async ({ db, audit }) => {
    await db.deleteFrom('ldapEndpoints').execute();
    const row = { isOn: Number(isOn), port, hostName, certificate, sealedKey };
    await db.insertInto('ldapEndpoints').values(row).execute();
    const was = { listening: before?.isOn === 1, port: before?.port ?? null };
    audit({ changes: changesBetween(was, { listening: isOn, port }) });
  };
});

function ldapServing(rules: LdapRules): { protocol: Protocol; handlers: Handler[] } {
  let listener: Listener | undefined;

  async function describe(context: ReadContext): Promise<LdapListener> {
    await listener?.follow();
    const { isOn = 0, port = usualPort, certificate = null } = (await listener?.setting()) ?? {};
    return {
      isOn: isOn === 1,
      port,
      url: isOn ? `ldaps://${hostNameOf(context)}:${port}` : null,
      certificate: isOn ? (listener?.givenCertificate ?? certificate) : null,
      isReachable: listener?.isReachable ?? false,
      problem: listener?.problem ?? null,
    };
  }

  return {
    protocol(scope, { runtime, options }) {
      const own = (listener = new Listener(runtime, rules, options));
      const timer = setInterval(() => void own.follow(), lookEveryMs).unref();
      scope.addHook('onListen', () => own.follow());
      scope.addHook('onClose', () => {
        clearInterval(timer);
        return own.close();
      });
    },
    handlers: [
      setEndpoint,
      handle(ldapEndpoint.get, (_, context) => describe(context)),
      handle(ldapEndpoint.values, async ({ applicationId }, context) => {
        const application = await findApplication(context, applicationId);
        settingsOfKind(application, 'ldap');
        return { listener: await describe(context), ...namesUnder(application.applicationKey) };
      }),
    ],
  };
}

export const ldapEndpointFeature: Feature = {
  tables: { ldapEndpoints: 'later' },
  sealedColumns: [sealedLdapKeys],
  start({ rules }) {
    const { handlers, protocol } = ldapServing({ ...rules, deniedAmong });
    return { handlers, protocols: [protocol] };
  },
};
