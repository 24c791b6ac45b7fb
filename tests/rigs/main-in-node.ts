// Main's own session, gateway, readers and allow-list, with no Electron around them.
import { vi } from 'vitest';
import { allOperations } from '#contract';
import { desktop, initialConsoleState } from '#contract/hosting/desktop';
import { noBranding } from '#contract/platform/branding';
import { failureOf, parseInput, refusal } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { setup } from '#contract/sign-in/setup';
import { mayCallDesktop, mayCallService } from '#main/allow-list.ts';
import { CompanyChoice } from '#main/company-choice.ts';
import { OperatorSession } from '#main/operator-session.ts';
import { ReaderManager } from '#main/reader-manager.ts';
import { Gateway } from '#main/service/gateway.ts';
import { Session } from '#main/service/session.ts';
import { launchSecret } from './service.ts';

vi.mock('electron', () => ({ net: { fetch }, app: { getAppPath: () => '' } }));

/** Tests must never reach the keychain of the person who runs them. */
const profileWithNoKeychain = {
  id: 'component-test',
  keychain: async () => null,
  locationOf: () => 'file',
  readKey: async () => null,
  storeKey: async () => undefined,
};

/** Gives `call`, which answers the window as the bridge does. `emit` takes main's events to it. */
export async function startMain({ url, folder, emit }) {
  const state = { ...initialConsoleState, hasKeychain: false };
  const show = (change) => emit('state', Object.assign(state, change));
  const preferences = new Map();
  const gateway = new Gateway({ address: async () => url, launchSecret }, profileWithNoKeychain);
  const session = new Session(gateway, profileWithNoKeychain, 'embedded');
  const changed = (topics) => emit('changed', topics);
  const operator = new OperatorSession({ gateway, session, preferences, show, changed });
  const readers = new ReaderManager(folder, preferences, emit);
  const chosen = ({ companyName, hostName }) => show({ companyName, companyHostName: hostName });
  const advance = (step) => async (input) => operator.advance(await gateway.call(step, input));

  // What is not here needs Electron, and so belongs in a spec.
  const handlers = {
    state: () => state,
    branding: () => noBranding,
    setUp: (input) => gateway.call(setup.createFirstOwner, input),
    signIn: advance(sessions.signIn),
    answer: advance(sessions.answer),
    signOut: () => operator.signOut(),
    lock: () => operator.lock(),
    raise: () => undefined,
    readers: () => readers.state,
    readerTyped: ({ text }) => readers.typed(text),
  };

  function dispatch(name, input) {
    const remote = allOperations.find((operation) => operation.name === name);
    if (remote && mayCallService(remote, state.stage))
      return (remote.bridge === 'open' ? gateway : operator).call(
        remote,
        parseInput(remote.input, input),
      );
    const key = name.replace('desktop.', '');
    if (!handlers[key] || !mayCallDesktop(desktop[key], state)) throw refusal('notAllowedNow');
    return handlers[key](parseInput(desktop[key].input, input));
  }

  const isSetUp = await new CompanyChoice({ gateway, preferences, show, chosen }).find();
  show({ stage: { name: isSetUp ? 'signedOut' : 'firstRun' } });
  return {
    stop: () => operator.stopFollowing(),
    call: (name, input) =>
      Promise.try(dispatch, name, input).then(
        (value) => ({ ok: true, value }),
        (error) => ({ ok: false, failure: failureOf(error) }),
      ),
  };
}
