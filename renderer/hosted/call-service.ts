import {
  headers,
  parseInput,
  readEnvelope,
  refusal,
  Refusal,
  requestFor,
  translated,
  type InputOf,
  type Operation,
  type OutputOf,
} from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';

/**
 * The session is a cookie, which this page cannot read. With a sign-on's ticket, the steps of a
 * sign-in go by the policy of its application.
 */
export async function callService<Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared>,
  signOnTicket?: string,
): Promise<OutputOf<Declared>> {
  const { method, path, body } = requestFor(operation, parseInput(operation.input, input));
  const isBackground = !operation.audit && operation.name !== sessions.keepAlive.name;
  const text = await fetch(path, {
    method,
    body,
    headers: {
      [headers.hosted]: '1',
      ...(signOnTicket && { [headers.signOn]: signOnTicket }),
      ...(body && { 'content-type': 'application/json' }),
      ...(isBackground && { [headers.background]: '1' }),
    },
  }).then(
    (response) => response.text(),
    () => '',
  );
  const result = readEnvelope(text);
  if (!result) throw refusal('pageOffline');
  if (!result.ok) throw new Refusal(translated(result.failure));
  return result.value as OutputOf<Declared>;
}
