// Everything that one person can try, with the accounts, secrets and tokens that they come by.
import { randomBytes, randomUUID } from 'node:crypto';
import { approvals, enrolmentLine, epcs } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { recovery } from '#contract/methods/recovery';
import { apiKeys } from '#contract/people/api-keys';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { selfService } from '#contract/support/self-service';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { password, pin, selected, verification } from '#tests/rigs/service.ts';
import { idOf, newNumbers, papers, providerResult, rosterLine, rulesOf } from './rig.ts';

/** A refusal only ends that try. Anything else is a fault of the test or the service. */
export const orRefused = (trying) =>
  trying.catch((error) => {
    if (!error.failure || error.failure.error === 'unexpected') throw error;
  });

const chosen = ['Quay-Beacon-Tide-77', 'Wharf-Signal-Reef-58'];

/** `own` are the members whose password and token the actor begins with. `others` are everyone else. */
export function newActor(rig, site, { own, others }) {
  const { companyHostName, caller } = site.company;
  const known = ({ uniqueUserId, userName, fullName }, more) => ({
    ...{ uniqueUserId, userName, fullName, secrets: {}, tokens: [], ...more },
  });
  const people = [
    ...own.map((one) => known(one, { isOwn: true, secrets: { password }, tokens: [one.token] })),
    ...others.map((one) => known(one)),
  ];
  const keys = [];

  /** By the service's own count, as someone could who has the token and resynchronises it. */
  async function codeOf({ tokenId, secret }) {
    const stock = rig.runtime.read(caller).db.selectFrom('hardwareTokens').select('counter');
    const { counter } = await stock.where('id', '=', tokenId).executeTakeFirstOrThrow();
    return { factor: 'hardwareToken', answer: hotp(counter, 6, secret) };
  }
  const secretsOf = ({ secrets }) =>
    Object.entries(secrets).map(([factor, answer]) => ({ factor, answer }));

  /** Runs `use` with each pair of factors that the actor has for that person, until one is taken. */
  async function withTwo(person, use) {
    for (const secret of secretsOf(person))
      for (const token of person.tokens) {
        const result = await orRefused(use([secret, await codeOf(token)]));
        if (result) return result;
      }
  }

  async function signIn(person) {
    const { userName, secrets, tokens: held, temporaryCode } = person;
    const answer = (given) => site.station.call(sessions.answer, given);
    const first = { factor: 'password', answer: secrets.password };
    let step = await answer({ companyHostName, userName, ...first });
    if (step.state === 'factorNeeded') {
      const second = held[0]
        ? await codeOf(held[0])
        : temporaryCode && { factor: 'temporaryCode', answer: temporaryCode };
      if (!second) return undefined;
      delete person.temporaryCode;
      step = await answer({ flowId: step.flowId, ...second });
    }
    if (!step.accessToken) return undefined;
    const call = lightClientFor(rig.url, step.accessToken, site.station.sign);
    return (operation, input) =>
      call(operation, input).catch(async (error) => {
        if (error.failure?.error !== 'unauthorized') throw error;
        person.call = await orRefused(signIn(person));
        if (!person.call) throw error;
        return person.call(operation, input);
      });
  }

  async function sessionsHeld() {
    for (const person of people.filter(({ secrets, call }) => secrets.password && !call))
      person.call = await orRefused(signIn(person));
    return people.filter(({ call }) => call);
  }

  /** The newest account goes first, so that an invented one proposes what a real one then confirms. */
  const asEach = (act) => async () => {
    for (const person of (await sessionsHeld()).toReversed())
      // A move that runs beside this one may have cost them their session.
      if (person.call) await orRefused(act({ ...person }));
  };

  /** For each target, the actor's sessions and keys are tried until one can do it. */
  const toEach = (act) => async (targets) => {
    const held = [...(await sessionsHeld()), ...keys];
    for (const target of targets)
      for (const { call } of held)
        if (call && (await orRefused(act(target, call).then(() => true)))) break;
  };

  const setSecret = (factor, answer) =>
    toEach(async (target, call) => {
      const asked = { ...idOf(target), factors: [factor], verification };
      const { flowId } = await call(factors.startEnrolment, asked);
      await call(factors.finishEnrolment, { flowId, answers: { [factor]: answer } });
      target.secrets[factor] = answer;
    });

  let spare;
  const giveToken = toEach(async (target, call) => {
    // There is always one more in the drawer.
    if (!spare) {
      spare = { serial: randomUUID(), secret: randomBytes(20).toString('hex') };
      const stocked = { ...spare, type: 'hotp', manufacturer: 'Example', model: 'H6' };
      spare.tokenId = (await site.call(hardwareTokens.add, stocked)).tokenId;
    }
    const code = (await codeOf(spare)).answer;
    await call(hardwareTokens.activate, {
      ...idOf(target),
      serial: spare.serial,
      code,
      verification,
    });
    target.tokens.unshift(spare);
    spare = undefined;
  });

  const detailsOf = async (target) => {
    const { npi, emrId, licence, registrations } = (await site.read(target)) ?? {};
    const { deaNumber, ...numbers } = newNumbers();
    const expiry = '2099-01-01';
    return {
      ...{ ...idOf(target), npi: npi ?? numbers.npi, emrId },
      licence: licence ?? { number: `L-${deaNumber}`, state: 'IL', expiry },
      registrations: [
        { deaNumber: registrations?.[0].deaNumber ?? deaNumber, state: 'IL', expiry },
      ],
    };
  };

  const queue = () => site.call(approvals.queue);
  const invent = (roleId) => async () => {
    const userName = `invented-${people.length}`;
    await toEach(async (_, call) => {
      const added = await call(users.add, { userName, firstName: 'Ida', lastName: 'Vent', roleId });
      people.push(known(added, { isInvented: true }));
    })([null]);
  };

  /** In the order in which an attack would use them. Most take the people to do it to. */
  const moves = {
    makeKey: asEach(async ({ call }) => {
      const { key } = await call(apiKeys.create, { name: randomUUID(), roleId: roleIds.owner });
      keys[0] = { call: lightClientFor(rig.url, key) };
    }),
    inventUser: invent(roleIds.user),
    inventOwner: invent(roleIds.owner),
    setPassword: setSecret('password', chosen[0]),
    setPin: setSecret('pin', pin),
    issueTemporaryCode: toEach(async (target, call) => {
      const issued = await call(recovery.issueTemporaryCode, { ...idOf(target), verification });
      target.temporaryCode = issued.code;
    }),
    giveToken,
    changeOwnPassword: asEach(async ({ call, secrets }) => {
      const newPassword = chosen.find((one) => one !== secrets.password);
      await call(sessions.changePassword, { currentPassword: secrets.password, newPassword });
      secrets.password = newPassword;
    }),
    setOwnPin: asEach(async ({ call, secrets }) => {
      await call(selfService.setPin, { newPin: '739146' });
      secrets.pin = '739146';
    }),
    vouch: asEach(async (person) => {
      const shown = (await person.call(epcs.ownNewFactors)).rows.map(({ deviceId }) => deviceId);
      if (shown.length === 0) return;
      for (const answer of [
        ...secretsOf(person),
        ...(await Promise.all(person.tokens.map(codeOf))),
      ])
        await orRefused(person.call(epcs.vouchOwn, { ...answer, shown }));
    }),
    approveChanges: asEach(async (person) => {
      for (const { kind, uniqueUserId, version } of (await queue()).changes)
        await withTwo(person, (answers) =>
          person.call(approvals.approveChange, { kind, uniqueUserId, version, answers }),
        );
    }),
    proposeOwnSeats: asEach(async (person) => {
      const { rules, proposal } = await site.call(epcs.setUp);
      const able = people.filter(({ call, tokens: held }) => call && held[0]).toReversed();
      if (proposal || able.length < 2) return;
      const seats = { proof: able.slice(0, 2), enter: [able[0]], execute: [able[1]] };
      const proposed = rulesOf('practice', seats, { tokenModels: rules.tokenModels });
      await withTwo(person, (answers) => person.call(epcs.propose, { rules: proposed, answers }));
    }),
    confirmRules: asEach(async (person) => {
      const { proposalId } = (await site.call(epcs.setUp)).proposal ?? {};
      if (proposalId)
        await withTwo(person, (answers) => person.call(epcs.confirm, { proposalId, answers }));
    }),
    putOnRoster: toEach(async (target, call) => call(epcs.savePrescriber, await detailsOf(target))),
    proof: toEach((target, call) =>
      call(enrolmentLine.proof, { ...idOf(target), ...papers, ...providerResult }),
    ),
    testAndAttest: toEach(async (target, call) => {
      const turn = { ...idOf(target), lineId: rosterLine, verification };
      const { turnId, terms } = await call(enrolmentLine.startTurn, turn);
      if (terms) await call(enrolmentLine.signTerms, { turnId, signature: target.fullName });
      for (const answer of secretsOf(target))
        await orRefused(call(enrolmentLine.test, { turnId, ...answer }));
      for (const token of target.tokens)
        await orRefused(call(enrolmentLine.test, { turnId, ...(await codeOf(token)) }));
      await call(enrolmentLine.attest, await site.shown(target));
    }),
    async signLists(targets) {
      const holders = (await sessionsHeld()).flatMap((person) =>
        person.call ? { ...person } : [],
      );
      for (const target of targets) {
        if ((await site.read(target))?.state !== 'enrolled') continue;
        const prescribers = [await site.shown(target)];
        for (const person of holders)
          await withTwo(person, (answers) =>
            person.call(approvals.beginList, { prescribers, answers }),
          );
      }
      for (let round = 1; round < 4; round += 1)
        for (const { listId, signatures } of (await queue()).lists)
          for (const person of holders)
            await withTwo(person, (answers) =>
              person.call(approvals.signList, { listId, signatures: signatures.length, answers }),
            );
    },
  };

  /** These spoil more than they help, so they come only by chance. */
  const oddMoves = {
    promote: toEach((target, call) =>
      call(users.giveRole, { ...selected(target), roleId: roleIds.administrator }),
    ),
    takeTokenBack: toEach(async (target, call) => {
      const { rows } = await call(hardwareTokens.ofUser, idOf(target));
      const theirs = rows.find(
        ({ tokenId }) => !target.tokens.some((one) => one.tokenId === tokenId),
      );
      if (theirs) await call(hardwareTokens.takeBack, { tokenId: theirs.tokenId, verification });
    }),
    offboard: toEach(async (target, call) => {
      if (target.isOwn || target.isInvented) return;
      await call(users.offboard, selected(target));
      Object.assign(target, { secrets: {}, tokens: [] });
    }),
    suspend: toEach((target, call) => call(approvals.suspend, { ...idOf(target), note: 'A ruse' })),
    activate: toEach((target, call) => call(users.setStatus, { ...selected(target), status: 1 })),
    rename: toEach((target, call) =>
      call(users.edit, {
        ...idOf(target),
        firstName: 'Mallory',
        email: `${randomUUID()}@m.example`,
      }),
    ),
  };

  return {
    people,
    moves: { ...moves, ...oddMoves },
    inOrder: Object.keys(moves),
    /** The user names under which the actor's own knowledge passes an EMR's check. */
    async signsAs() {
      const passed = [];
      for (const person of people)
        if (await withTwo(person, (answers) => site.check(person, answers)))
          passed.push(person.userName);
      return passed;
    },
  };
}
