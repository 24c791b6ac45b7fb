import { randomBytes } from 'node:crypto';
import {
  approvals,
  enrolmentLine,
  epcs,
  signingOrder,
  type Seat,
  type TwoAnswers,
} from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { groups } from '#contract/people/groups';
import { stations } from '#contract/people/stations';
import { refusal } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { thisStation } from '../operator-session.ts';
import type { Gateway } from '../service/gateway.ts';
import { nextCode, signIn, type Call, type Login, type Member } from './call.ts';
import { demoFacility, demoTokenMake } from './hospital.ts';

const dayMs = 24 * 60 * 60 * 1000;
const inDays = (days: number): string =>
  new Date(Date.now() + days * dayMs).toISOString().slice(0, 10);

const seatTitles: Record<Seat, string> = {
  proof: 'EPCS enroller',
  approve: 'EPCS: approves',
  enter: 'EPCS: enters',
  execute: 'EPCS: executes',
};

async function giveToken(call: Call, { uniqueUserId, login }: Member): Promise<void> {
  const [serial, secret] = [
    `DEMO-${login.userName.toUpperCase()}`,
    randomBytes(20).toString('hex'),
  ];
  await call(hardwareTokens.add, { serial, type: 'hotp', secret, ...demoTokenMake });
  login.token = { serial, secret, counter: 0 };
  await call(hardwareTokens.activate, {
    ...{ uniqueUserId, serial },
    code: await nextCode(login),
    verification: { method: 'inPerson', ticket: 'Demo' },
  });
}

async function arrange(call: Call, members: Member[]): Promise<void> {
  const holders = (seat: Seat): string[] =>
    members.filter(({ person }) => person.seat === seat).map(({ uniqueUserId }) => uniqueUserId);
  await call(epcs.appoint, {
    mode: 'institution',
    seats: {
      proof: holders('proof'),
      approve: holders('approve'),
      enter: holders('enter'),
      execute: holders('execute'),
    },
    tokenModels: [
      { model: Object.values(demoTokenMake).join(' '), certificate: 'Invented for the demo' },
    ],
    laboratoryReports: [],
  });
  const group = async (groupName: string): Promise<string> =>
    (await call(groups.add, { groupName })).groupId;
  await call(epcs.saveSettings, {
    facilities: [demoFacility],
    enrollerGroupId: await group('EPCS enrollers'),
    physicianGroupId: await group('EPCS physicians'),
  });
  const { rows } = await call(groups.list, { search: 'Pharmacy' });
  for (const { groupId } of rows)
    await call(enrolmentLine.save, {
      name: 'Pharmacy badge drive',
      groupId,
      steps: ['badge'],
      part: 'face',
    });

  for (const [index, { person, uniqueUserId, login }] of members.entries()) {
    if (!person.prescribing) continue;
    const { npi, deaNumber, daysLeft } = person.prescribing;
    await call(epcs.savePrescriber, {
      ...{ uniqueUserId, npi, emrId: login.userName.toUpperCase() },
      licence: { number: `036.0000${index}`, state: 'IL', expiry: inDays(500) },
      registrations: [{ deaNumber, suffix: null, state: 'IL', expiry: inDays(daysLeft) }],
    });
  }
}

async function takeThroughLine(asEnroller: Call, { uniqueUserId, login }: Member): Promise<void> {
  const [line] = (await asEnroller(enrolmentLine.list, {})).rows;
  const inLine = { uniqueUserId, lineId: line?.lineId ?? '' };
  await asEnroller(enrolmentLine.proof, {
    uniqueUserId,
    photoId: 'passport',
    sawLicence: true,
    sawRegistration: true,
  });
  const { turnId } = await asEnroller(enrolmentLine.startTurn, inLine);
  await asEnroller(enrolmentLine.signTerms, { turnId, signature: login.fullName });
  for (const answer of [
    ...(await answersOf(login)),
    { factor: 'pin', answer: login.pin ?? '' } as const,
  ])
    await asEnroller(enrolmentLine.test, { turnId, ...answer });
  const { prescriber } = await asEnroller(enrolmentLine.open, inLine);
  await asEnroller(enrolmentLine.attest, { uniqueUserId, version: prescriber?.version ?? 0 });
}

async function answersOf(login: Login): Promise<TwoAnswers> {
  return [
    { factor: 'password', answer: login.password },
    { factor: 'hardwareToken', answer: await nextCode(login) },
  ];
}

async function actAs(
  gateway: Gateway,
  { login }: Member,
  act: (call: Call) => Promise<unknown>,
): Promise<void> {
  const call = await signIn(gateway, login);
  await act(call);
  await call(sessions.signOut, {});
}

async function grant(gateway: Gateway, members: Member[], granted: Member[]): Promise<void> {
  const signers = [...new Set(signingOrder.institution)].flatMap((seat) =>
    members.filter(({ person }) => person.seat === seat),
  );
  for (const signer of signers) {
    await actAs(gateway, signer, async (call) => {
      const [
        {
          ready,
          lists: [list],
        },
        answers,
      ] = [await call(approvals.queue, {}), await answersOf(signer.login)];
      if (list)
        return call(approvals.signList, {
          listId: list.listId,
          signatures: list.signatures.length,
          answers,
        });
      const prescribers = ready
        .filter((one) => granted.some(({ uniqueUserId }) => uniqueUserId === one.uniqueUserId))
        .map(({ uniqueUserId, version }) => ({ uniqueUserId, version }));
      return call(approvals.beginList, { prescribers, answers });
    });
  }
}

/** Leaves a prescriber at each stage, by way of the people whose seats that takes. */
export async function setUpEpcs(gateway: Gateway, call: Call, members: Member[]): Promise<void> {
  const enrolled = members.filter(
    ({ person }) => (person.prescribing?.stage ?? 'listed') !== 'listed',
  );
  const enroller = members.find(({ person }) => person.seat === 'proof');
  if (!enroller) throw refusal('userNotFound');
  await call(stations.register, thisStation());
  for (const member of [...members.filter(({ person }) => person.seat), ...enrolled])
    await giveToken(call, member);
  await arrange(call, members);

  await actAs(gateway, enroller, async (asEnroller) => {
    for (const member of enrolled) await takeThroughLine(asEnroller, member);
  });
  await grant(
    gateway,
    members,
    enrolled.filter(({ person }) => person.prescribing?.stage === 'active'),
  );
  for (const { person, login } of members)
    if (person.seat && !person.isInCast) login.roleName = seatTitles[person.seat];
}
