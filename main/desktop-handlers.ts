import { clipboard } from 'electron';
import { refusal, type InputOf } from '../contract/core/index.ts';
import { outsidePages, type DesktopHandlers } from '../contract/desktop/index.ts';
import { ceremonyFor, newVerifier } from '../contract/passkeys/index.ts';
import { sessions } from '../contract/sessions/index.ts';
import { cancelBrowserTrip, checkedHostedUrl, codeFromBrowser, openInBrowser } from './browser.ts';
import { pressToken, readCast, readToken, simulateTap } from './demo/index.ts';
import { saveFile, savePdf } from './save-file.ts';
import type { Workspace } from './workspace.ts';

/** Made for each call, so that it acts on the desk that is open at that moment. */
export function desktopHandlers(workspace: Workspace): DesktopHandlers {
  const { desk } = workspace;
  const advance =
    <Step extends (typeof sessions)['signIn' | 'answer' | 'choosePassword' | 'choosePin']>(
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
    choosePin: advance(sessions.choosePin),
    async askPasskey(request) {
      const { gateway, operator } = desk.connection;
      const isSignIn = request.purpose === 'signIn';
      if (isSignIn === (desk.state.stage.name === 'signedIn')) throw refusal('notAllowedNow');
      const { codeChallenge, answerWith } = await newVerifier();
      const code = await codeFromBrowser(async (returnPort) => {
        const { operation, input } = ceremonyFor(request, { codeChallenge, returnPort });
        const begun = await (isSignIn
          ? gateway.call(operation, input)
          : operator.call(operation, input));
        return checkedHostedUrl(begun.url, await gateway.address());
      });
      return answerWith(code);
    },
    cancelPasskey: cancelBrowserTrip,
    signOut: () => desk.connection.operator.signOut(),
    lock: () => desk.connection.operator.lock(),
    saveFile: (file) => saveFile(desk.connection.operator, file),
    savePdf: ({ fileName }) => savePdf(fileName),
    openOutside: ({ page }) => openInBrowser(outsidePages[page]),
    copyText: ({ text }) => clipboard.writeText(text),

    readers() {
      desk.readers.start();
      return desk.readers.state;
    },
    readerTyped: ({ text }) => desk.readers.typed(text),
    saveReaderProfile: ({ readerId, profile }) => desk.readers.saveProfile(readerId, profile),
    addSerialReader: (reader) => desk.readers.addSerialReader(reader),
    removeSerialReader: ({ readerId }) => desk.readers.removeSerialReader(readerId),

    checkCapture: ({ kind }) => desk.capture.checkConnection(kind),
    beginCapture(request) {
      // An enrolment is the visitor's own, and a visitor answers nothing that another screen asked.
      const isVisitor = desk.state.stage.name === 'confined';
      if (isVisitor ? 'number' in request : 'flowId' in request) throw refusal('notAllowedNow');
      return desk.capture.begin(desk.connection, request);
    },
    checkFrame: (input) => desk.capture.check('checkFrame', input),
    checkLiveness: (input) => desk.capture.check('checkLiveness', input),
    endCapture: (input) => desk.capture.end(desk.connection, input),
    abandonCapture: ({ captureId }) => desk.capture.abandon(captureId),

    openDemo: () => workspace.switchTo('demo'),
    leaveDemo: () => workspace.switchTo('real'),
    resetDemo: () => workspace.switchTo('freshDemo'),
    demoCast: () => readCast(desk.profile.folder),
    demoPressToken: ({ userName }) => pressToken(desk.profile.folder, userName),
    demoPocket: async () => ({
      token: await readToken(desk.profile.folder),
      messages: workspace.demoInbox.messages,
    }),
    demoOpenLink: async ({ url }) =>
      openInBrowser(checkedHostedUrl(url, await desk.connection.gateway.address())),
    demoTap: ({ uid }) => simulateTap(desk.readers, uid),
    async demoSignIn({ userName }) {
      const person = readCast(desk.profile.folder).people.find(
        (member) => member.userName === userName,
      );
      if (!person) throw refusal('userNotFound');
      if ('operator' in desk.state.stage) await desk.connection.operator.signOut();
      return { isSignedIn: !(await signIn({ userName, password: person.password })) };
    },
  };
}
