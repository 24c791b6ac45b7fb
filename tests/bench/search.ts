import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { users } from '#contract/people/users';
import { benchPeerFolder } from '#scripts/setup/bench-peer.js';
import { inventedPerson } from '#internal/service/people/sample/invented-people.ts';
import { serveSample, timeInTurn } from './timing.ts';

/** The peer searches one field, so each term is one that it finds in addresses. */
const terms = [
  inventedPerson(5432).userName,
  inventedPerson(5432).email,
  inventedPerson(987).userName,
  inventedPerson(77).userName,
  'xylophone',
  'zq',
  'mbeki12',
  'mbeki1',
  'kowalski',
  'walsh',
  'an',
  'e',
  'sample',
  '',
];

async function startPeer(scratch, count) {
  const child = fork(path.join(import.meta.dirname, 'better-auth-peer.js'), [
    benchPeerFolder,
    path.join(scratch, 'peer.db'),
    String(count),
  ]);
  const [{ url, cookie }] = await once(child, 'message', { signal: AbortSignal.timeout(120_000) });
  const search = async (searchValue) => {
    const query = new URLSearchParams({
      searchValue,
      searchField: 'email',
      sortBy: 'name',
      limit: '20',
    });
    const response = await fetch(`${url}/api/auth/admin/list-users?${query}`, {
      headers: { cookie },
    });
    if (!response.ok) throw new Error(`better-auth answered ${response.status}.`);
    return response.json();
  };
  return { search, stop: () => child.kill() };
}

const worst = (results, ratioOf) => results.toSorted((a, b) => ratioOf(b) - ratioOf(a))[0];

export async function measureSearch(scratch) {
  const peer = await startPeer(scratch, 100_000);
  const small = await serveSample(scratch, { users: 10_000 });
  const large = await serveSample(scratch, { users: 100_000 });
  const results = [];
  try {
    for (const search of terms) {
      const calls = [
        () => large.call(users.list, { search }),
        () => peer.search(search),
        () => small.call(users.list, { search }),
      ];
      const [{ total: hits }, { total: peerHits }] = [await calls[0](), await calls[1]()];
      if (hits < peerHits) throw new Error(`"${search}" found ${hits}, and the peer ${peerHits}.`);
      const [ours, theirs, atTenThousand] = await timeInTurn(calls);
      results.push({ label: `"${search}", ${hits} hits`, hits, ours, theirs, atTenThousand });
    }
  } finally {
    peer.stop();
    await Promise.all([small.stop(), large.stop()]);
  }

  const narrow = results.filter(({ hits }) => hits <= 20);
  const besidePeer = (name, among, limit) => {
    const { label, ours, theirs } = worst(among, (result) => result.ours / result.theirs);
    return { name: `${name} (${label})`, ours, against: 'better-auth', theirs, limit };
  };
  const growth = worst(narrow, ({ ours, atTenThousand }) => ours / atTenThousand);
  return [
    besidePeer(
      `The worst of ${narrow.length} searches with up to 20 hits in 100,000 users`,
      narrow,
      0.1,
    ),
    besidePeer(`The worst of all ${results.length} searches`, results, 1),
    {
      name: `The narrow search that grows most (${growth.label})`,
      ours: growth.ours,
      against: 'its time at 10,000 users',
      theirs: growth.atTenThousand,
      limit: 2,
    },
  ];
}
