import { refusal, type OutputOf, type ParsedInputOf } from '../contract/core/index.ts';
import type { desktop } from '../contract/desktop/index.ts';

import { sessions } from '../contract/sessions/index.ts';
import { readCast, simulateTap } from './demo/index.ts';
import type { Workspace } from './workspace.ts';

type Table = typeof desktop;

export type DesktopHandlers = {
  [Name in keyof Table]: (
    input: ParsedInputOf<Table[Name]>,
  ) => OutputOf<Table[Name]> | Promise<OutputOf<Table[Name]>>;
};

/** Made for each call, so that it acts on the desk that is open at that moment. */
export function desktopHandlers(workspace: Workspace): DesktopHandlers {
  const { desk } = workspace;
  const signIn: DesktopHandlers['signIn'] = async (input) =>
    desk.connection.operator.advance(await desk.connection.gateway.call(sessions.signIn, input));

  return {
    state: () => desk.state,
    setTheme: ({ theme }) => desk.setTheme(theme),

    setUp: (input) => desk.setUp(input),
    connect: ({ address }) => desk.useServer(address),
    forgetServer: () => desk.forgetServer(),
    retry: (input) => desk.retry(input),

    signIn,
    answer: async (input) =>
      desk.connection.operator.advance(await desk.connection.gateway.call(sessions.answer, input)),
    signOut: () => desk.connection.operator.signOut(),

    readers() {
      desk.readers.start();
      return desk.readers.state;
    },
    readerTyped: ({ text }) => desk.readers.typed(text),
    saveReaderProfile: ({ readerId, profile }) => desk.readers.saveProfile(readerId, profile),
    addSerialReader: (reader) => desk.readers.addSerialReader(reader),
    removeSerialReader: ({ readerId }) => desk.readers.removeSerialReader(readerId),

    openDemo: () => workspace.switchTo('demo'),
    leaveDemo: () => workspace.switchTo('real'),
    resetDemo: () => workspace.switchTo('freshDemo'),
    demoCast: () => readCast(desk.profile.folder),
    demoTap: ({ uid }) => simulateTap(desk.readers, uid),
    async demoSignIn({ userName }) {
      const person = readCast(desk.profile.folder).people.find(
        (member) => member.userName === userName,
      );
      if (!person) throw refusal('userNotFound');
      if (desk.state.stage.name === 'signedIn') await desk.connection.operator.signOut();
      await signIn({ userName, password: person.password });
    },
  };
}
