// A hospital or a practice with its seats filled, and the steps that take someone to signing.
import { randomBytes, randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { approvals, enrolmentLine, epcs, evidence, isNpi } from '#contract/epcs';
import { hardwareTokens } from '#contract/methods/hardware-tokens';
import { sessions } from '#contract/sign-in/sessions';
import { addApplication } from '#tests/access/applications/rig.ts';
import { hotp } from '#tests/methods/hardware-tokens/devices.ts';
import { runTasksOf } from '#tests/rigs/scheduled-tasks.ts';
import { lightClientFor } from '#tests/rigs/command.ts';
import { finished, uploadFile } from '#tests/rigs/files.ts';
import { day, failure, password, pin, verification } from '#tests/rigs/service.ts';
import { storeEnrolment } from './shortcut.ts';

export const facility = { name: 'Harbour General', deaNumber: 'BH1234563' };
export const certified = { model: 'Example H6', certificate: '4021' };
export const papers = { photoId: 'passport', sawLicence: true, sawRegistration: true };
export const providerResult = { provider: 'Example Proofing', reference: 'P-77' };
export const rosterLine = '00000000-0000-4000-8000-000000000001';

let issued = 100_000;

/** An NPI and a DEA number that nobody else has. */
export function newNumbers() {
  const digits = String((issued += 1));
  const [a, b, c, d, e, f] = Array.from(digits, Number);
  return {
    npi: Array.from('0123456789', (last) => `123${digits}${last}`).find(isNpi),
    deaNumber: `AO${digits}${(a + c + e + 2 * (b + d + f)) % 10}`,
  };
}

export const idOf = ({ uniqueUserId }) => ({ uniqueUserId });

export const byPassword = { factor: 'password', answer: password };
export const byPin = { factor: 'pin', answer: pin };

export async function importRoster(call, lines, options) {
  const fileId = await uploadFile(call, lines.join('\n'), 'roster.csv');
  return finished(call, await call(epcs.startImport, { fileId, ...options }));
}

/** A company with a station and an EMR, and no EPCS rules yet. */
export async function newSite(rig, existing) {
  const company = existing ?? (await rig.newCompany({ timeZone: 'UTC' }));
  const station = await company.newStation();
  const emr = await addApplication(rig, company);
  const inDays = (count) => new Date(rig.clock.now + count * day).toISOString().slice(0, 10);

  /** Calls as that person at the station, in a session that is new whenever the clock has moved. */
  function consoleOf(userName) {
    let [client, openedAt] = [];
    const call = async (operation, input) => {
      if (openedAt !== rig.clock.now) {
        const { accessToken } = await company.tokensOf(userName, station);
        [client, openedAt] = [lightClientFor(rig.url, accessToken, station.sign), rig.clock.now];
      }
      return client(operation, input);
    };
    return Object.assign(call, { signInAgain: () => (openedAt = undefined) });
  }

  /** Gives the token, whose `press` is its next code as an answer. */
  async function giveToken(
    person,
    { by = company.call, model = 'H6', make = { manufacturer: 'Example', model } } = {},
  ) {
    let counter = 0;
    const serial = `H-${randomUUID().slice(0, 8)}`;
    const secret = randomBytes(20).toString('hex');
    const press = () => ({ factor: 'hardwareToken', answer: hotp(counter++, 6, secret) });
    const stocked = { serial, type: 'hotp', secret, ...make };
    const { tokenId } = await company.call(hardwareTokens.add, stocked);
    await by(hardwareTokens.activate, {
      ...idOf(person),
      serial,
      code: press().answer,
      verification,
    });
    return { tokenId, serial, secret, press };
  }

  async function addMember(fields) {
    const user = await company.addPerson({ secrets: { password }, ...fields });
    const token = await giveToken(user);
    const call = consoleOf(user.userName);
    return { ...user, token, call, answers: () => [byPassword, token.press()] };
  }

  const log = async (filter) => (await company.call(evidence.log, filter)).rows;

  return {
    ...{ company, station, emr, inDays, consoleOf, giveToken, addMember, log },
    call: company.call,
    owner: consoleOf('owner'),
    read: async (person) => (await company.call(epcs.prescriber, idOf(person))).prescriber,

    async addPrescriber(details, person) {
      const member = person ?? (await addMember());
      const { npi, deaNumber } = newNumbers();
      const saved = {
        npi,
        emrId: `E${npi}`,
        licence: { number: `L-${npi}`, state: 'IL', expiry: inDays(900) },
        registrations: [{ deaNumber, state: 'IL', expiry: inDays(800) }],
        ...details,
      };
      const edit = (change, by = company.call) =>
        by(epcs.savePrescriber, { ...idOf(member), ...saved, ...change });
      await edit();
      return { ...member, ...saved, deaNumber, edit };
    },

    /** What an EMR is told, after giving it these answers in turn. */
    async check(person, answers = person.answers(), who = { userName: person.userName }) {
      let step;
      for (const answer of answers) {
        const whose = step ? { flowId: step.flowId } : who;
        step = await emr.verify({ purpose: 'epcs', ...whose, ...answer });
      }
      return step;
    },

    /** The call must be refused so, and the EPCS audit log must gain the record of that. */
    async expectLogged(attempt, error, record) {
      const [before] = await log({ outcome: 'failure', pageSize: 1 });
      expect((await failure(attempt())).error).toBe(error);
      const [newest] = await log({ outcome: 'failure', pageSize: 1 });
      expect(newest).toMatchObject({ reason: error, ...record });
      expect(newest.sequence).not.toBe(before?.sequence);
    },

    runScheduledTasks: () => runTasksOf(rig.runtime, company.caller),
  };
}

export function rulesOf(mode, seated, more) {
  const seats = ['proof', 'approve', 'enter', 'execute'].map((seat) => [
    seat,
    (seated[seat] ?? []).map(({ uniqueUserId }) => uniqueUserId),
  ]);
  const counting = { tokenModels: [certified], laboratoryReports: [] };
  return { mode, seats: Object.fromEntries(seats), ...counting, ...more };
}

function withSteps(rig, site, { enroller, signers, findings }) {
  const proof = (person) => enroller.call(enrolmentLine.proof, { ...idOf(person), ...findings });
  const startTurn = (person, lineId = rosterLine) =>
    enroller.call(enrolmentLine.startTurn, { ...idOf(person), lineId, verification });
  const shown = async (person) => ({ ...idOf(person), version: (await site.read(person)).version });

  async function attest(person, more) {
    await enroller.call(sessions.confirmIdentity, enroller.token.press());
    await enroller.call(enrolmentLine.attest, { ...(await shown(person)), ...more });
  }

  async function test(person, answers) {
    // Someone who holds a seat is an administrator, whose factors take a fresh one to set.
    if (signers.includes(person))
      await enroller.call(sessions.confirmIdentity, enroller.token.press());
    const { turnId, terms } = await startTurn(person);
    if (terms) await enroller.call(enrolmentLine.signTerms, { turnId, signature: person.fullName });
    for (const answer of answers) await enroller.call(enrolmentLine.test, { turnId, ...answer });
  }

  async function enrol(person, answers = person.answers()) {
    await proof(person);
    await test(person, answers);
    await attest(person);
    return person;
  }

  async function begin(people, by = signers[0]) {
    const prescribers = await Promise.all(people.map(shown));
    return (await by.call(approvals.beginList, { prescribers, answers: by.answers() })).listId;
  }

  const sign = (listId, signatures, by = signers[signatures]) =>
    by.call(approvals.signList, { listId, signatures, answers: by.answers() });

  async function approve(...people) {
    const listId = await begin(people);
    for (let signatures = 1; signatures < signers.length; signatures += 1)
      await sign(listId, signatures);
    return people[0];
  }

  const adding = (stage) => async (details) => {
    const person = await site.addPrescriber(details);
    await storeEnrolment(rig, site.company, person, stage);
    return person;
  };

  return {
    ...site,
    ...{ enroller, signers, proof, startTurn, shown, attest, test, enrol, begin, sign, approve },
    addEnrolled: adding({ isGranted: false }),
    addActive: adding({ isGranted: true }),

    async changeRules(rules, [first, second] = signers) {
      await first.call(epcs.propose, { rules, answers: first.answers() });
      const { proposalId } = (await site.call(epcs.setUp)).proposal;
      await second.call(epcs.confirm, { proposalId, answers: second.answers() });
    },
  };
}

/** `signers` are the two approvers, the one who enters and the one who executes, in that order. */
export async function newHospital(rig, company) {
  const site = await newSite(rig, company);
  const cast = [];
  for (const lastName of ['Enroller', 'First', 'Second', 'Clerk', 'Executor'])
    cast.push(await site.addMember({ firstName: 'The', lastName }));
  const [enroller, first, second, clerk, executor] = cast;
  const seated = {
    proof: [enroller],
    approve: [first, second],
    enter: [clerk],
    execute: [executor],
  };
  const rules = (seats, more) => rulesOf('institution', { ...seated, ...seats }, more);
  await site.owner(epcs.appoint, rules());
  await site.call(epcs.saveSettings, { facilities: [facility] });
  return { ...withSteps(rig, site, { enroller, signers: cast.slice(1), findings: papers }), rules };
}

export async function newPractice(rig) {
  const site = await newSite(rig);
  const [assistant, doctor] = [await site.addMember(), await site.addPrescriber()];
  const seated = { proof: [assistant], enter: [assistant], execute: [doctor] };
  const rules = (seats, more) => rulesOf('practice', { ...seated, ...seats }, more);
  await site.owner(epcs.appoint, rules());
  const cast = { enroller: assistant, signers: [assistant, doctor], findings: providerResult };
  return { ...withSteps(rig, site, cast), assistant, doctor, rules };
}

/** Made by the first test that asks, and shared by the rest of the file. */
export function sharedHospital(rig, options) {
  let made;
  return () =>
    (made ??= rig
      .newCompany({ timeZone: 'UTC', ...options })
      .then((company) => newHospital(rig, company)));
}
