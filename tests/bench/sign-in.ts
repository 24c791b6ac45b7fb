import { verify } from '@node-rs/argon2';
import { Agent, request } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { policies } from '#contract/access/policies';
import { signInLog } from '#contract/access/sign-in-log';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { hashSecret } from '#service/sign-in/factors';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { median, timed } from './timing.ts';

const { password } = owner;
const atOnce = 16;
const eachRound = 160;
const userAgent =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** Ten rules, of which only the last fits, so that every sign-in reads them all. */
async function setPolicy(call, people) {
  const group = async (groupName, members = []) =>
    (await call(groups.add, { groupName, uniqueUserIdList: members })).groupId;
  const network = async (name, ranges) =>
    (await call(policies.saveNetwork, { name, ranges })).networkId;
  const workflow = async (name, second) =>
    (await call(policies.saveWorkflow, { name, first: ['password', 'badge'], second })).workflowId;

  const wards = await network(
    'Wards',
    Array.from({ length: 50 }, (_, site) => `10.${site}.0.0/16`),
  );
  const guests = await network('Guests', ['172.16.0.0/12', '2001:db8::/32']);
  const strong = { action: 'demand', workflowId: await workflow('Strong', ['push', 'totp']) };
  const nurses = await group(
    'Nurses',
    people.map(({ uniqueUserId }) => uniqueUserId),
  );
  const rules = [
    { networkIds: [guests], action: 'deny' },
    { systems: ['android', 'ios'], ...strong },
    { browsers: ['safari', 'firefox'], ...strong },
    { groupIds: [nurses], networkIds: [wards], isOutside: true, ...strong },
  ];
  for (const name of ['Pharmacy', 'Contractors', 'Finance', 'Students', 'Agency'])
    rules.push({ groupIds: [await group(name)], ...strong });
  rules.push({
    groupIds: [nurses],
    networkIds: [wards],
    action: 'demand',
    workflowId: await workflow('Ward', []),
  });
  for (const [index, rule] of rules.entries())
    await call(policies.saveRule, { name: `Rule ${index + 1}`, ...rule });
}

async function perSecond(work) {
  let started = 0;
  const worker = async () => {
    while (started < eachRound) await work((started += 1));
  };
  return (
    (eachRound * 1000) / (await timed(() => Promise.all(Array.from({ length: atOnce }, worker))))
  );
}

export async function measureSignIns(scratch) {
  const lanyard = lanyardIn(path.join(scratch, 'sign-ins'));
  await lanyard.init();
  await lanyard.json(['sample', '--users', '5000']);
  const key = await lanyard.apiKey();
  // Behind a proxy, as a hospital's is. From one address, the limit on calls would end the run.
  const { url, stop } = await lanyard.serve('--trust-proxy', '127.0.0.1');
  const call = clientFor(url, key);
  // The client shares the machine with the service, and `fetch` would cost it several times more.
  const agent = new Agent({ keepAlive: true });
  try {
    const listed = (await call(users.list, { state: 'active', pageSize: 41 })).rows;
    const people = listed.filter(({ isSample }) => isSample);
    for (const { uniqueUserId } of people) {
      const { flowId } = await call(factors.startEnrolment, {
        uniqueUserId,
        factors: ['password'],
      });
      await call(factors.finishEnrolment, { flowId, answers: { password } });
    }
    await setPolicy(call, people);

    const signIn = async (number) => {
      const headers = {
        'content-type': 'application/json',
        'user-agent': userAgent,
        'x-forwarded-for': `10.${number % 50}.4.${number}`,
      };
      const body = JSON.stringify({ userName: people[number % people.length].userName, password });
      const response = await new Promise((resolve, reject) =>
        request(`${url}/Token`, { method: 'POST', headers, agent }, resolve)
          .on('error', reject)
          .end(body),
      );
      const answer = await json(response);
      if (!answer.response_data.includes('"signedIn"')) throw new Error(answer.response_text);
    };
    const hashed = await hashSecret(password);

    const rounds = [];
    for (let round = 0; round < 8; round += 1)
      rounds.push([await perSecond(signIn), await perSecond(() => verify(hashed, password))]);
    const [{ decidedBy }] = (await call(signInLog.list, {})).rows;
    if (!decidedBy?.endsWith('Rule 10'))
      throw new Error(`The sign-ins were decided by ${decidedBy}.`);

    const warm = rounds.slice(3);
    return {
      name: 'Password sign-ins over HTTP, under ten rules',
      ours: median(warm.map(([ours]) => ours)),
      against: 'bare Argon2id',
      theirs: median(warm.map(([, theirs]) => theirs)),
      unit: 'a second',
      limit: 0.6,
      isFloor: true,
    };
  } finally {
    agent.destroy();
    await stop();
  }
}
