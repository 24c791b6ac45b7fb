import { randomUUID } from 'node:crypto';
import { isCompanyActive } from '#service/platform/core';
import { oids, responses, result, type codes, type Reply } from './answers.ts';
import {
  elementsIn,
  number,
  numberOf,
  partsOf,
  tags,
  text,
  textOf,
  wrap,
  type Element,
} from './ber.ts';
import type { Bound, Peer } from './bind.ts';
import { candidates, type Scope, type Tree } from './entries.ts';
import { matches, readFilter, type Filter } from './filter.ts';
import { readName, type Entry } from './names.ts';

/** In one answer. A paged search has no end but its own. */
export const mostEntries = 1000;

const scopes: Scope[] = ['base', 'one', 'subtree'];

const rootEntry: Entry = {
  dn: '',
  attributes: {
    objectClass: ['top'],
    supportedLDAPVersion: ['3'],
    supportedExtension: [oids.whoAmI],
    supportedControl: [oids.paging],
  },
};

/** What a connection keeps between requests. */
export interface Searcher {
  bound: Bound | null;
  /** The client has gone, or has abandoned the request that is being answered. */
  isAbandoned: boolean;
  /** The paged search that is under way. */
  rest?: { cookie: string; entries: AsyncGenerator<Entry> } | undefined;
}

function encode({ dn, attributes }: Entry, isAsked: Tree['isAsked'], hasValues: boolean): Buffer {
  const encoded = Object.entries(attributes)
    .filter(([name]) => isAsked(name.toLowerCase()))
    .map(([name, values]) => {
      const held = hasValues ? values.map((value) => text(value)) : [];
      return wrap(tags.sequence, [text(name), wrap(tags.set, held)]);
    });
  return wrap(responses.entry, [text(dn), wrap(tags.sequence, encoded)]);
}

async function* matching(entries: AsyncIterable<Entry>, filter: Filter): AsyncGenerator<Entry> {
  for await (const entry of entries) if (matches(filter, entry)) yield entry;
}

/** A connection can last for days, so each search looks again at what the bind relied on. */
async function treeOf(
  { runtime, rules }: Peer,
  { caller, application: bound, userId }: Bound,
  wishes: Pick<Tree, 'isAsked' | 'isAbandoned'>,
): Promise<Tree | undefined> {
  const context = runtime.read(caller);
  if (!(await isCompanyActive(context))) return undefined;
  const application = await context.db
    .selectFrom('applications')
    .selectAll()
    .where((row) => row.and({ id: bound.id, status: 'active', secretHash: bound.secretHash }))
    .executeTakeFirst();
  return (
    application && {
      ...wishes,
      context,
      application,
      onlyUserId: userId,
      deniedAmong: (people) => rules.deniedAmong(context, rules.decide, application, people),
    }
  );
}

export async function search(
  peer: Peer,
  searcher: Searcher,
  { request, paging }: { request: Element; paging: Element | undefined },
  reply: Reply,
): Promise<void> {
  const [base, depth, , sizeLimit, , typesOnly, condition, attributes] = partsOf(request);
  const [filter, name] = [readFilter(condition), readName(textOf(base))];
  const scope = scopes[numberOf(depth)] ?? 'subtree';
  const asked = partsOf(attributes).map((attribute) => textOf(attribute).toLowerCase());
  const isAll = asked.length === 0 || asked.includes('*') || asked.includes('+');
  const isAsked = (attribute: string): boolean => isAll || asked.includes(attribute);
  const isAbandoned = (): boolean => searcher.isAbandoned;
  const send = (entry: Entry) => reply(encode(entry, isAsked, numberOf(typesOnly) === 0));
  const end = (code: keyof typeof codes, why?: string) =>
    reply(result(responses.searchDone, code, why));

  if (!name) return end('invalidDnSyntax');
  if (name.length === 0 && scope === 'base') return send(rootEntry).then(() => end('success'));
  const tree = searcher.bound && (await treeOf(peer, searcher.bound, { isAsked, isAbandoned }));
  if (!tree) return end('insufficientAccessRights', 'Bind first.');

  const [pageSize, cookie] = paging ? partsOf(elementsIn(paging.body)[0]) : [];
  const isResumed = !!cookie && cookie.body.length > 0;
  if (isResumed && textOf(cookie) !== searcher.rest?.cookie)
    return end('unwillingToPerform', 'That paged search is over.');
  const reach = isResumed ? undefined : await candidates(tree, name, scope, filter);
  const entries = reach ? matching(reach, filter) : isResumed && searcher.rest?.entries;
  if (isAbandoned()) return;
  if (!entries) return end('noSuchObject');

  const wanted = pageSize ? numberOf(pageSize) : numberOf(sizeLimit) || mostEntries;
  let isDone = wanted <= 0;
  for (let sent = 0; !isDone && sent < Math.min(wanted, mostEntries); sent += 1) {
    const next = await entries.next();
    if (isAbandoned()) return void (searcher.rest = undefined);
    if (next.done) isDone = true;
    else await send(next.value);
  }
  if (!paging) {
    isDone ||= !!(await entries.next()).done;
    return isAbandoned() ? undefined : end(isDone ? 'success' : 'sizeLimitExceeded');
  }

  searcher.rest = isDone ? undefined : { cookie: randomUUID(), entries };
  const position = wrap(tags.sequence, [number(0), text(searcher.rest?.cookie ?? '')]);
  const control = wrap(tags.sequence, [text(oids.paging), wrap(tags.text, [position])]);
  return reply(result(responses.searchDone, 'success'), control);
}
