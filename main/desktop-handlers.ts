import { clipboard } from 'electron';
import {
  refusal,
  type InputOf,
  type OutputOf,
  type ParsedInputOf,
} from '../contract/core/index.ts';
import type { desktop } from '../contract/desktop/index.ts';

import { sessions } from '../contract/sessions/index.ts';
import { readCast, simulateTap } from './demo/index.ts';
import { saveFile } from './save-file.ts';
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
  const advance =
    <Step extends typeof sessions.signIn | typeof sessions.answer | typeof sessions.choosePassword>(
      step: Step,
    ) =>
    async (input: InputOf<Step>) => {
      const { gateway, operator } = desk.connection;
      return operator.advance(await gateway.call(step, input));
    };
  const signIn = advance(sessions.signIn);

  return {
    state: () => desk.state,
    setTheme: ({ theme }) => desk.setTheme(theme),

    setLanguage: ({ language }) => desk.setLanguage(language),
    branding: () => desk.appearance.branding,
    setUp: (input) => desk.setUp(input),
    connect: ({ address }) => desk.useServer(address),
    forgetServer: () => desk.forgetServer(),
    retry: (input) => desk.retry(input),

    signIn,
    answer: advance(sessions.answer),
    choosePassword: advance(sessions.choosePassword),
    signOut: () => desk.connection.operator.signOut(),
    lock: () => desk.connection.operator.lock(),
    saveFile: (file) => saveFile(desk.connection.operator, file),
    copyText: ({ text }) => clipboard.writeText(text),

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
      if ('operator' in desk.state.stage) await desk.connection.operator.signOut();
      await signIn({ userName, password: person.password });
    },
  };
}
