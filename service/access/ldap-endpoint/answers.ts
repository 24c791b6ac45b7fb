// LDAP's own clients show these texts to an administrator. They are the protocol's, and not translated.
import { number, tags, text, wrap } from './ber.ts';

export const codes = {
  success: 0,
  protocolError: 2,
  sizeLimitExceeded: 4,
  authMethodNotSupported: 7,
  unavailableCriticalExtension: 12,
  noSuchObject: 32,
  invalidDnSyntax: 34,
  invalidCredentials: 49,
  insufficientAccessRights: 50,
  unwillingToPerform: 53,
};

export const responses = { bind: 0x61, entry: 0x64, searchDone: 0x65, extended: 0x78 };

export const oids = {
  whoAmI: '1.3.6.1.4.1.4203.1.11.3',
  paging: '1.2.840.113556.1.4.319',
  disconnection: '1.3.6.1.4.1.1466.20036',
};

/** Sends one response to the request in hand, with its controls. */
export type Reply = (response: Buffer, ...controls: Buffer[]) => Promise<void>;

export function result(tag: number, code: keyof typeof codes, why = '', ...rest: Buffer[]): Buffer {
  return wrap(tag, [number(codes[code], tags.enumerated), text(''), text(why), ...rest]);
}

export function envelope(messageId: number, response: Buffer, controls: Buffer[] = []): Buffer {
  const extras = controls.length > 0 ? [wrap(0xa0, controls)] : [];
  return wrap(tags.sequence, [number(messageId), response, ...extras]);
}
