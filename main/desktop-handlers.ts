import { clipboard } from 'electron';
import { tripFor, tripMinutes, type TripRequest } from '#contract/access/identity-providers';
import { outsidePages, type DesktopHandlers, type Stage } from '#contract/hosting/desktop';
import { ceremonyFor, ceremonyMinutes, newVerifier } from '#contract/methods/passkeys';
import { needsCredential, refusal, type InputOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { backupHandlers } from './backups.ts';
import { cancelBrowserTrip, checkedHostedUrl, codeFromBrowser, openInBrowser } from './browser.ts';
import { cardHandlers } from './cards.ts';
import { demoCompany, pressToken, readCast, readToken, simulateTap } from './demo/index.ts';
import { saveFile, savePdf, saveText } from './save-file.ts';
import { upkeepHandlers } from './updates/index.ts';
import { raiseConsole } from './window/window.ts';
import type { Workspace } from './workspace.ts';

const stagesForTrip: Record<TripRequest['purpose'], Stage['name'][]> = {
  signIn: ['signedOut'],
  confirm: ['signedIn', 'locked', 'confined'],
  test: ['signedIn'],
};

/** Made for each call, so that it acts on the desk that is open at that moment. */
export function desktopHandlers(workspace: Workspace): DesktopHandlers {
  const { desk } = workspace;
  const advance =
    <Step extends (typeof sessions)['signIn' | 'answer' | 'goOn' | 'choosePassword' | 'choosePin']>(
      step: Step,
    ) =>
    async (input: InputOf<Step>) => {
      const { gateway, operator } = desk.connection;
      return operator.advance(await gateway.call(step, input));
    };
  const signIn = advance(sessions.signIn);

  async function answerFromBrowser(
    limits: Parameters<typeof codeFromBrowser>[0],
    begin: (proof: {
      codeChallenge: string;
      returnPort: number;
    }) => ReturnType<typeof ceremonyFor | typeof tripFor>,
  ): Promise<string> {
    const { gateway, operator } = desk.connection;
    const { codeChallenge, answerWith } = await newVerifier();
    const code = await codeFromBrowser(limits, async (returnPort) => {
      const { operation, input } = begin({ codeChallenge, returnPort });
      const begun = await (needsCredential(operation)
        ? operator.call(operation, input)
        : gateway.call(operation, input));
      return checkedHostedUrl(begun.url, await gateway.address());
    });
    return answerWith(code);
  }

  return {
    state: () => desk.state,
    setTheme: ({ theme }) => desk.setTheme(theme),

    setLanguage: ({ language }) => desk.setLanguage(language),
    branding: () => desk.appearance.branding,
    setUp: (input) => desk.setUp(input),
    finishSetUp: () => desk.start(),
    connect: (server) => desk.useServer(server),
    forgetServer: () => desk.forgetServer(),
    retry: (input) => desk.retry(input),

    chooseCompany: ({ hostName }) => desk.connection.company.choose(hostName),
    signIn,
    answer: advance(sessions.answer),
    choosePassword: advance(sessions.choosePassword),
    goOn: advance(sessions.goOn),
    choosePin: advance(sessions.choosePin),
    askPasskey(request) {
      const isSignIn = request.purpose === 'signIn';
      if (isSignIn === (desk.state.stage.name === 'signedIn')) throw refusal('notAllowedNow');
      const limits = { minutes: ceremonyMinutes, givenUp: 'passkeyCancelled' } as const;
      return answerFromBrowser(limits, (proof) => ceremonyFor(request, proof));
    },
    cancelPasskey: cancelBrowserTrip,
    askProvider(request) {
      if (!stagesForTrip[request.purpose].includes(desk.state.stage.name))
        throw refusal('notAllowedNow');
      const limits = { minutes: tripMinutes, givenUp: 'idpCancelled' } as const;
      return answerFromBrowser(limits, (proof) => tripFor(request, proof));
    },
    cancelProvider: cancelBrowserTrip,
    signOut: () => desk.connection.operator.signOut(),
    lock: () => desk.connection.operator.lock(),
    switchTo: ({ hostName }) => desk.connection.operator.switchTo(hostName),
    switchBack: () => desk.connection.operator.switchBack(),
    raise: ({ takesFocus }) => raiseConsole(takesFocus),
    saveFile: (file) => saveFile(desk.connection.operator, file),
    savePdf: ({ fileName }) => savePdf(fileName),
    saveText: ({ fileName, text }) => saveText(fileName, text),
    openOutside: ({ page }) => openInBrowser(outsidePages[page]),
    copyText: ({ text }) => clipboard.writeText(text),

    ...cardHandlers(desk),
    ...backupHandlers(desk),
    ...upkeepHandlers(workspace),

    launch: (request) => desk.launcher.open(request),
    launchInBrowser: (request) => desk.launcher.openInBrowser(request),

    readers() {
      desk.readers.start();
      return desk.readers.state;
    },
    readerTyped: ({ text }) => desk.readers.typed(text),
    saveReaderProfile: ({ readerId, profile }) => desk.readers.saveProfile(readerId, profile),
    listSerialPorts: ({ isOn }) => desk.readers.listPorts(isOn),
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
      const { companyHostName = demoCompany.hostName, password } = person;
      const step = await signIn({ companyHostName, userName, password });
      if (step?.state !== 'factorNeeded' || !person.token) return { isSignedIn: !step };

      const answer = await pressToken(desk.profile.folder, userName);
      const given = { flowId: step.flowId, factor: 'hardwareToken', answer } as const;
      return { isSignedIn: !(await advance(sessions.answer)(given)) };
    },
  };
}
