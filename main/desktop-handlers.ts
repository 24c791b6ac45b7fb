import { clipboard } from 'electron';
import {
  authRequestFor,
  authRequestMinutes,
  type ProviderRequest,
} from '#contract/access/identity-providers';
import { outsidePages, type DesktopHandlers, type Stage } from '#contract/hosting/desktop';
import { ceremonyFor, ceremonyMinutes, newVerifier } from '#contract/methods/passkeys';
import { needsCredential, refusal, type InputOf } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { backupHandlers } from './backups.ts';
import { cancelBrowserWait, checkedHostedUrl, codeFromBrowser, openInBrowser } from './browser.ts';
import { cardHandlers } from './cards.ts';
import { demoCompany, pressToken, readCast, readToken, simulateTap } from './demo/index.ts';
import { saveFile, savePdf, saveText } from './save-file.ts';
import { updateHandlers } from './updates/index.ts';
import { raiseConsole } from './window/window.ts';
import type { Workspace } from './workspace.ts';

const stagesForPurpose: Record<ProviderRequest['purpose'], Stage['name'][]> = {
  signIn: ['signedOut'],
  confirm: ['signedIn', 'locked', 'confined'],
  test: ['signedIn'],
};

/** Made for each call, so that it acts on the desk that is open at that moment. */
export function desktopHandlers(workspace: Workspace): DesktopHandlers {
  const { openProfile } = workspace;
  const advance =
    <Step extends (typeof sessions)['signIn' | 'answer' | 'goOn' | 'choosePassword' | 'choosePin']>(
      step: Step,
    ) =>
    async (input: InputOf<Step>) => {
      const { gateway, operator } = openProfile.connection;
      return operator.advance(await gateway.call(step, input));
    };
  const signIn = advance(sessions.signIn);

  async function answerFromBrowser(
    limits: Parameters<typeof codeFromBrowser>[0],
    begin: (proof: {
      codeChallenge: string;
      returnPort: number;
    }) => ReturnType<typeof ceremonyFor | typeof authRequestFor>,
  ): Promise<string> {
    const { gateway, operator } = openProfile.connection;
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
    state: () => openProfile.state,
    setTheme: ({ theme }) => openProfile.setTheme(theme),

    setLanguage: ({ language }) => openProfile.setLanguage(language),
    branding: () => openProfile.appearance.branding,
    setUp: (input) => openProfile.setUp(input),
    finishSetUp: () => openProfile.start(),
    connect: (server) => openProfile.useServer(server),
    forgetServer: () => openProfile.forgetServer(),
    retry: (input) => openProfile.retry(input),

    chooseCompany: ({ hostName }) => openProfile.connection.company.choose(hostName),
    signIn,
    answer: advance(sessions.answer),
    choosePassword: advance(sessions.choosePassword),
    goOn: advance(sessions.goOn),
    choosePin: advance(sessions.choosePin),
    askPasskey(request) {
      const isSignIn = request.purpose === 'signIn';
      if (isSignIn === (openProfile.state.stage.name === 'signedIn'))
        throw refusal('notAllowedNow');
      const limits = { minutes: ceremonyMinutes, givenUp: 'passkeyCancelled' } as const;
      return answerFromBrowser(limits, (proof) => ceremonyFor(request, proof));
    },
    cancelPasskey: cancelBrowserWait,
    askProvider(request) {
      if (!stagesForPurpose[request.purpose].includes(openProfile.state.stage.name))
        throw refusal('notAllowedNow');
      const limits = { minutes: authRequestMinutes, givenUp: 'idpCancelled' } as const;
      return answerFromBrowser(limits, (proof) => authRequestFor(request, proof));
    },
    cancelProvider: cancelBrowserWait,
    signOut: () => openProfile.connection.operator.signOut(),
    lock: () => openProfile.connection.operator.lock(),
    switchTo: ({ hostName }) => openProfile.connection.operator.switchTo(hostName),
    switchBack: () => openProfile.connection.operator.switchBack(),
    raise: ({ takesFocus }) => raiseConsole(takesFocus),
    saveFile: (file) => saveFile(openProfile.connection.operator, file),
    savePdf: ({ fileName }) => savePdf(fileName),
    saveText: ({ fileName, text }) => saveText(fileName, text),
    openOutside: ({ page }) => openInBrowser(outsidePages[page]),
    copyText: ({ text }) => clipboard.writeText(text),

    ...cardHandlers(openProfile),
    ...backupHandlers(openProfile),
    ...updateHandlers(workspace),

    launch: (request) => openProfile.launcher.open(request),
    launchInBrowser: (request) => openProfile.launcher.openInBrowser(request),

    readers() {
      openProfile.readers.start();
      return openProfile.readers.state;
    },
    readerTyped: ({ text }) => openProfile.readers.typed(text),
    saveReaderProfile: ({ readerId, profile }) =>
      openProfile.readers.saveProfile(readerId, profile),
    listSerialPorts: ({ isOn }) => openProfile.readers.listPorts(isOn),
    addSerialReader: (reader) => openProfile.readers.addSerialReader(reader),
    removeSerialReader: ({ readerId }) => openProfile.readers.removeSerialReader(readerId),

    checkCapture: ({ kind }) => openProfile.capture.checkConnection(kind),
    beginCapture(request) {
      // An enrolment is the visitor's own, and a visitor answers nothing that another screen asked.
      const isVisitor = openProfile.state.stage.name === 'confined';
      if (isVisitor ? 'number' in request : 'flowId' in request) throw refusal('notAllowedNow');
      return openProfile.capture.begin(openProfile.connection, request);
    },
    checkFrame: (input) => openProfile.capture.check('checkFrame', input),
    checkLiveness: (input) => openProfile.capture.check('checkLiveness', input),
    endCapture: (input) => openProfile.capture.end(openProfile.connection, input),
    abandonCapture: ({ captureId }) => openProfile.capture.abandon(captureId),

    openDemo: () => workspace.switchTo('demo'),
    leaveDemo: () => workspace.switchTo('real'),
    resetDemo: () => workspace.switchTo('freshDemo'),
    demoCast: () => readCast(openProfile.profile.folder),
    demoPressToken: ({ userName }) => pressToken(openProfile.profile.folder, userName),
    demoPocket: async () => ({
      token: await readToken(openProfile.profile.folder),
      messages: workspace.demoInbox.messages,
    }),
    demoOpenLink: async ({ url }) =>
      openInBrowser(checkedHostedUrl(url, await openProfile.connection.gateway.address())),
    demoTap: ({ uid }) => simulateTap(openProfile.readers, uid),
    async demoSignIn({ userName }) {
      const person = readCast(openProfile.profile.folder).people.find(
        (member) => member.userName === userName,
      );
      if (!person) throw refusal('userNotFound');
      if ('operator' in openProfile.state.stage) await openProfile.connection.operator.signOut();
      const { companyHostName = demoCompany.hostName, password } = person;
      const step = await signIn({ companyHostName, userName, password });
      if (step?.state !== 'factorNeeded' || !person.token) return { isSignedIn: !step };

      const answer = await pressToken(openProfile.profile.folder, userName);
      const given = { flowId: step.flowId, factor: 'hardwareToken', answer } as const;
      return { isSignedIn: !(await advance(sessions.answer)(given)) };
    },
  };
}
