// What a console asks of its server, with someone at work in front of it.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { biometrics } from '#contract/methods/biometrics';
import { phones } from '#contract/methods/phones';
import { audit } from '#contract/people/audit';
import { notifications } from '#contract/people/notifications';
import { stations } from '#contract/people/stations';
import { users } from '#contract/people/users';
import { eventsPath, readEnvelope, requestFor, unwrap } from '#contract/platform/core';
import { factors } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { helpDesk } from '#contract/support/help-desk';
import { agent, checkInSeconds } from '#contract/sync/devices';
import { stationHeaders } from '#main/service/station-key.ts';

/** As main does. */
const callTimeoutMs = 30_000;
const actsEveryMs = 10_000;
const searches = ['oko', 'chen', 'mar', 'son', 'pat', 'ali', 'ngu', 'lee'];

const personPage = (uniqueUserId) =>
  [users.get, badges.list, helpDesk.diagnose, audit.history, factors.list, phones.list].map(
    (operation) => [operation, { uniqueUserId }],
  );

const usersPage = (search) => [
  [users.list, { search }],
  [users.counts, {}],
];

const everyPage = [
  [notifications.list, {}],
  [sessions.operator, {}],
];

export class SimulatedStation {
  #key = generateKeyPairSync('ed25519').privateKey;
  #screen = usersPage('');
  #reloading = new Set();
  #acts = 0;
  #token;

  constructor({ url, number, operator, patron, tally }) {
    Object.assign(this, { url, number, operator, patron, tally });
    // From an address of its own, as the limits on calls go by address.
    const localAddress = `127.0.${1 + (number >> 7)}.${1 + (number % 128)}`;
    this.agent = new Agent({ keepAlive: true, maxSockets: 6, localAddress });
  }

  async call(operation, input = {}) {
    const { method, path, body } = requestFor(operation, input);
    const headers = {
      ...(this.#token && { authorization: `Bearer ${this.#token}` }),
      ...(!operation.audit && { 'x-background': '1' }),
      ...(body && { 'content-type': 'application/json' }),
      ...(body && stationHeaders(this.#key, { path, body }, Date.now())),
    };
    const signal = AbortSignal.timeout(callTimeoutMs);
    const sent = request(this.url + path, { method, headers, agent: this.agent, signal });
    const [response] = await once(sent.end(body), 'response');
    this.tally.calls += 1;
    return unwrap(readEnvelope(await text(response)));
  }

  async signIn() {
    const { pressToken, ...login } = this.operator;
    const { flowId } = await this.call(sessions.signIn, login);
    const given = { flowId, factor: 'hardwareToken', answer: pressToken() };
    this.#token = (await this.call(sessions.answer, given)).accessToken;
  }

  async register() {
    await this.signIn();
    return this.call(stations.register, { name: `Desk ${this.number}` });
  }

  #show(screen) {
    this.#screen = screen;
    return Promise.all(screen.map(([operation, input]) => this.call(operation, input)));
  }

  /** Of ten acts: four searches, three taps, a lock, a newcomer with a badge, and a sign-in. */
  async #act() {
    const turn = this.number + this.#acts;
    const { uniqueUserId, uid } = this.patron;
    this.#acts += 1;
    const kind = 'stlsnstist'[turn % 10];
    if (kind === 's') return this.#show(usersPage(searches[turn % searches.length]));
    if (kind === 'i') return this.signIn();
    if (kind === 'l')
      return this.call(users.setLock, {
        uniqueUserIdList: [uniqueUserId],
        status: 2,
        reason: 'Asked',
      });
    if (kind === 't') {
      const { user } = await this.call(badges.lookUp, badgeFromHex(uid));
      return this.#show(personPage(user.uniqueUserId));
    }
    const serial = (0x20000000 + this.number * 256 + this.#acts).toString(16);
    const added = await this.call(users.add, { userName: `new${serial}`, firstName: 'Ada' });
    const badge = { ...badgeFromHex(serial), sourceType: 'Reader' };
    await this.call(badges.enrol, { uniqueUserId: added.uniqueUserId, ...badge });
    return this.#show(personPage(added.uniqueUserId));
  }

  #note = (error) => this.tally.errors.push(error.failure?.error ?? error.message);

  #reload(topics) {
    for (const query of [...everyPage, ...this.#screen]) {
      const [operation, input] = query;
      if (!topics.includes(operation.name.split('.')[0]) || this.#reloading.has(query)) continue;
      this.#reloading.add(query);
      this.call(operation, input)
        .catch(this.#note)
        .finally(() => this.#reloading.delete(query));
    }
  }

  async #follow(signal) {
    const headers = { authorization: `Bearer ${this.#token}` };
    const stream = request(this.url + eventsPath, { headers, agent: this.agent });
    const [response] = await once(stream.end(), 'response');
    // Main takes this much silence for a lost connection.
    stream.setTimeout(10_000, () => this.#note(new Error('The event stream fell silent.')));
    for await (const line of createInterface({ input: response, signal }))
      if (line.startsWith('data: ')) this.#reload(JSON.parse(line.slice(6)));
    if (!signal.aborted) throw new Error('The event stream ended.');
    stream.on('error', () => undefined).destroy();
  }

  /** Stations are spread evenly over each period, by `share`. */
  async work(signal, share) {
    const every = async (ms, work) => {
      const rest = (wait) => pause(wait, true, { signal }).catch(() => false);
      for (let wait = ms * share; await rest(wait); wait = ms) await work().catch(this.#note);
    };
    await Promise.all([
      this.#follow(signal).catch(this.#note),
      every(checkInSeconds * 1000, () => this.call(agent.checkIn)),
      every(30_000, () => this.call(biometrics.waiting)),
      every(actsEveryMs, async () => {
        const startedAt = performance.now();
        await this.#act();
        this.tally.waits.push(performance.now() - startedAt);
      }),
    ]);
    while (this.#reloading.size > 0) await pause(50);
    this.agent.destroy();
  }
}
