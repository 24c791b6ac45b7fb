// One client's requests, taken one at a time.
import type { Duplex } from 'node:stream';
import { isRefusal } from '#contract/platform/core';
import { envelope, oids, responses, result, type Reply } from './answers.ts';
import {
  elementsIn,
  lengthOfFirst,
  MalformedMessage,
  numberOf,
  partsOf,
  present,
  tags,
  text,
  textOf,
  type Element,
} from './ber.ts';
import { bind, type Peer } from './bind.ts';
import { search, type Searcher } from './search.ts';

export const longestMessage = 64 * 1024;

const requests = { bind: 0x60, unbind: 0x42, search: 0x63, abandon: 0x50, extended: 0x77 };

/** Modify, add, delete, rename and compare, each with the tag of its response. */
const notOffered = new Map([
  [0x66, 0x67],
  [0x68, 0x69],
  [0x4a, 0x6b],
  [0x6c, 0x6d],
  [0x6e, 0x6f],
]);

/** A message that is too long is refused by its header, before any more of it is read. */
export async function* messagesIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<Element[]> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    for (let length; (length = lengthOfFirst(held)); held = held.subarray(length.whole)) {
      if (held[0] !== tags.sequence) throw new MalformedMessage('That is not an LDAP message.');
      if (length.whole > longestMessage)
        throw new MalformedMessage(`A message may have at most ${longestMessage} bytes.`);
      if (length.whole > held.length) break;
      yield elementsIn(held.subarray(length.header, length.whole));
    }
  }
}

async function answerBind(peer: Peer, searcher: Searcher, request: Element): Promise<Buffer> {
  const [version, name, proof] = partsOf(request);
  [searcher.bound, searcher.rest] = [null, undefined];
  if (numberOf(version) !== 3)
    return result(responses.bind, 'protocolError', 'Use LDAP version 3.');
  if (present(proof).tag !== 0x80)
    return result(responses.bind, 'authMethodNotSupported', 'Use a simple bind.');
  try {
    const [dn, secret] = [textOf(name), textOf(proof)];
    if (dn || secret) searcher.bound = await bind(peer, dn, secret);
    return result(responses.bind, 'success');
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return result(responses.bind, 'invalidCredentials', error.message);
  }
}

function answerExtended({ bound }: Searcher, request: Element): Buffer {
  if (textOf(partsOf(request)[0]) !== oids.whoAmI)
    return result(responses.extended, 'protocolError', 'That operation is not offered.');
  return result(responses.extended, 'success', '', text(bound ? `dn:${bound.dn}` : '', 0x8b));
}

async function answer(peer: Peer, searcher: Searcher, [, given, listed]: Element[], reply: Reply) {
  const request = present(given);
  if (request.tag === requests.abandon) return undefined;
  if (request.tag === requests.bind) return reply(await answerBind(peer, searcher, request));
  if (request.tag === requests.extended) return reply(answerExtended(searcher, request));
  if (request.tag !== requests.search) {
    const response = notOffered.get(request.tag);
    if (!response) throw new MalformedMessage('That is not an LDAP request.');
    return reply(result(response, 'unwillingToPerform', 'Only bind and search are offered.'));
  }

  const controls = listed ? partsOf(listed).map(partsOf) : [];
  const paging = controls.find(([oid]) => textOf(oid) === oids.paging);
  const isCritical = ([, flag]: Element[]): boolean => flag?.tag === 0x01 && numberOf(flag) !== 0;
  if (controls.some((control) => control !== paging && isCritical(control)))
    return reply(result(responses.searchDone, 'unavailableCriticalExtension'));
  return search(peer, searcher, { request, paging: paging?.at(-1) }, reply);
}

const givesUp = ([, request]: Element[], id: number): boolean =>
  request?.tag === requests.unbind ||
  (request?.tag === requests.abandon && numberOf(request) === id);

/** Ends when the client leaves, or sends what cannot be read. */
export async function converse(socket: Duplex, peer: Peer): Promise<void> {
  const searcher: Searcher = { bound: null, isAbandoned: false };
  // Waiting for each write keeps a client that does not read from filling the memory.
  const send = (bytes: Buffer): Promise<void> =>
    new Promise(
      (resolve, reject) => void socket.write(bytes, (error) => (error ? reject(error) : resolve())),
    );
  try {
    const chunks = socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    const messages = messagesIn(chunks);
    for (let next = await messages.next(); !next.done;) {
      const message = next.value;
      if (message[1]?.tag === requests.unbind) return;
      const id = numberOf(message[0]);
      // The next is read meanwhile, so that a long search stops once nobody waits for it.
      const coming = messages.next();
      searcher.isAbandoned = false;
      const noting = coming
        .then((after) => after.done === true || givesUp(after.value, id))
        .catch(() => socket.destroyed)
        .then((isAbandoned) => (searcher.isAbandoned = isAbandoned));
      await answer(peer, searcher, message, (response, ...controls) =>
        send(envelope(id, response, controls)),
      );
      await noting;
      next = await coming;
    }
  } catch (error) {
    if (!(error instanceof MalformedMessage)) throw error;
    const notice = text(oids.disconnection, 0x8a);
    await send(envelope(0, result(responses.extended, 'protocolError', error.message, notice)));
  }
}
