import { providerRequest } from '#contract/access/identity-providers';
import {
  launcher,
  launchRequest,
  type LaunchOutcome,
  type ProofNeeded,
} from '#contract/access/launcher';
import { billing, sellerPages, typedCard } from '#contract/hosting/billing';
import { cameraName, captureOutcome } from '#contract/methods/biometrics';
import { passkeyRequest } from '#contract/methods/passkeys';
import { longestTypedId, readerProfileSchema, serialReaderSchema } from '#contract/methods/readers';
import type { Branding } from '#contract/platform/branding';
import { biometricKind, frameSchema, type CaptureProgress } from '#contract/platform/capture';
import { hostName, language } from '#contract/platform/companies';
import {
  id,
  isLoopback,
  line,
  message,
  named,
  nothing,
  z,
  type OutputOf,
  type ParsedInputOf,
} from '#contract/platform/core';
import { fingerprint } from '#contract/platform/server';
import { sessions, type OpenStep } from '#contract/sign-in/sessions';
import { setup } from '#contract/sign-in/setup';
import { backupDeclarations } from './backups.ts';
import type { DesktopDeclaration } from './declaration.ts';
import {
  themes,
  type BegunCapture,
  type ConsoleState,
  type DemoCast,
  type DemoMessage,
  type ReadersState,
} from './state.ts';
import { updateDeclarations } from './updates.ts';

function desktopOperations<const Table extends Record<string, DesktopDeclaration>>(table: Table) {
  return named('desktop', table);
}

export const serverAddress = line(300)
  .min(1)
  .transform((text, context) => {
    const url = URL.parse(text.includes('://') ? text : `https://${text}`);
    const wellFormed = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
    if (wellFormed && (url.protocol === 'https:' || isLoopback(url.hostname))) return url.origin;
    context.addIssue({
      code: 'custom',
      message: message('fields', wellFormed ? 'httpsOnly' : 'serverAddress'),
    });
    return z.NEVER;
  });

/** The pages outside Lanyard that the console links to. The window names one, and gives no URL. */
export const outsidePages = {
  appStore: 'https://apps.apple.com/us/iphone/search?term=authenticator',
  playStore: 'https://play.google.com/store/search?q=authenticator&c=apps',
};

export type OutsidePage = keyof typeof outsidePages;

const done = z.void();
const nextStep = z.custom<OpenStep | null>();
const readerId = z.string().max(400);
const forReaders = { stages: ['signedIn'], permission: 'readers.configure', output: done } as const;
const inDemo = { stages: ['signedOut', 'signedIn', 'locked'], demoOnly: true } as const;
const inPanel = { ...inDemo, stages: [...inDemo.stages, 'confined'] } as const;
const atCamera = { stages: ['signedOut', 'signedIn', 'locked', 'confined'] } as const;
const openCapture = z.strictObject({ captureId: z.int() });
const takesFrame = {
  ...atCamera,
  input: openCapture.extend({ frame: frameSchema }),
  /** Null for a frame that was dropped, since the one before it was still being looked at. */
  output: z.custom<CaptureProgress | null>(),
};

/** An enrolment's next capture, or one that has been asked for. */
const captureRequest = z.union([
  z.strictObject({ flowId: id }),
  z.strictObject({ promptId: id }),
  z.strictObject({ number: line(12).min(1) }),
]);

export type CaptureRequest = z.infer<typeof captureRequest>;

const toPay = { stages: ['signedIn'], permission: 'billing.manage' } as const;

export const desktop = desktopOperations({
  state: { stages: 'any', input: nothing, output: z.custom<ConsoleState>() },
  setTheme: { stages: 'any', input: z.strictObject({ theme: z.enum(themes) }), output: done },

  setLanguage: { stages: 'any', input: z.strictObject({ language }), output: done },
  branding: { stages: 'any', input: nothing, output: z.custom<Branding>() },
  /** The console stays on its first screen, which shows the phrase, until `finishSetUp`. */
  setUp: {
    stages: ['firstRun'],
    input: setup.createFirstOwner.input,
    output: setup.createFirstOwner.output,
  },
  finishSetUp: { stages: ['firstRun'], input: nothing, output: done },
  /** For a shared desk it gives a fingerprint, and connects once it is called again with that. */
  connect: {
    stages: ['firstRun'],
    input: z.strictObject({ address: serverAddress, fingerprint: fingerprint.optional() }),
    output: z.object({ fingerprint }).nullable(),
  },
  forgetServer: { stages: ['failed', 'signedOut'], input: nothing, output: done },
  retry: {
    stages: ['failed'],
    input: z.strictObject({ remedy: z.enum(['anotherPort', 'startAfresh']).optional() }),
    output: done,
  },

  /** By its host name or its custom one. Null goes back to asking. */
  chooseCompany: {
    stages: ['signedOut'],
    input: z.strictObject({ hostName: hostName.nullable() }),
    output: done,
  },
  signIn: { stages: ['signedOut'], input: sessions.signIn.input, output: nextStep },
  answer: { stages: ['signedOut', 'locked'], input: sessions.answer.input, output: nextStep },
  goOn: { stages: ['signedOut', 'locked'], input: sessions.goOn.input, output: nextStep },
  choosePassword: {
    stages: ['signedOut', 'locked'],
    input: sessions.choosePassword.input,
    output: nextStep,
  },
  choosePin: { stages: ['signedOut', 'locked'], input: sessions.choosePin.input, output: nextStep },
  /** Runs a passkey's ceremony in the system browser, and gives the factor's answer. */
  askPasskey: {
    stages: ['signedOut', 'signedIn', 'locked', 'confined'],
    input: passkeyRequest,
    output: z.string(),
  },
  cancelPasskey: { stages: 'any', input: nothing, output: done },
  /** The same for an authentication request to an outside identity provider. */
  askProvider: {
    stages: ['signedOut', 'signedIn', 'locked', 'confined'],
    input: providerRequest,
    output: z.string(),
  },
  cancelProvider: { stages: 'any', input: nothing, output: done },
  signOut: { stages: ['signedIn', 'locked', 'confined'], input: nothing, output: done },
  lock: { stages: ['signedIn'], input: nothing, output: done },
  switchTo: {
    stages: ['signedIn'],
    permission: 'accounts.switch',
    input: z.strictObject({ hostName }),
    output: done,
  },
  switchBack: { stages: ['signedIn'], input: nothing, output: done },
  raise: {
    stages: ['signedOut', 'signedIn', 'locked'],
    input: z.strictObject({ takesFocus: z.boolean() }),
    output: done,
  },

  /** Gives the path, or null if the person cancels. */
  saveFile: {
    stages: ['signedIn'],
    input: z.strictObject({ fileId: id, fileName: line(300) }),
    output: z.string().nullable(),
  },
  /** The same for what the window would print. */
  savePdf: {
    stages: ['signedIn'],
    input: z.strictObject({ fileName: line(300) }),
    output: z.string().nullable(),
  },
  /** And for a short text that the window holds. */
  saveText: {
    stages: ['signedIn'],
    input: z.strictObject({ fileName: line(300), text: z.string().max(100_000) }),
    output: z.string().nullable(),
  },
  openOutside: {
    stages: ['signedIn'],
    input: z.strictObject({ page: z.enum(['appStore', 'playStore']) }),
    output: done,
  },
  /** These two send the card to the gateway, and only its token to the service. */
  addCard: {
    ...toPay,
    input: z.strictObject({ card: typedCard, replacesCardId: id.optional() }),
    output: billing.addCard.output,
  },
  payWithCard: {
    ...toPay,
    input: z.strictObject({ card: typedCard, invoiceId: id, savesCard: z.boolean() }),
    output: billing.pay.output,
  },
  openSellerPage: { ...toPay, input: z.strictObject({ page: z.enum(sellerPages) }), output: done },
  copyText: { stages: ['signedIn'], input: z.strictObject({ text: line(1000) }), output: done },

  /** Opens a web, RPA, thick-client or bridge application, unless its policy wants a factor first. */
  launch: {
    stages: ['signedIn'],
    input: launchRequest,
    output: z.custom<ProofNeeded | { state: 'opened'; outcome: LaunchOutcome }>(),
  },
  launchInBrowser: { stages: ['signedIn'], input: launcher.address.input, output: done },

  /** The first call starts the reader host, which is thereby kept off the path to the first screen. */
  readers: { stages: 'any', input: nothing, output: z.custom<ReadersState>() },
  readerTyped: {
    stages: ['signedOut', 'signedIn', 'locked'],
    input: z.strictObject({ text: z.string().max(longestTypedId) }),
    output: done,
  },
  saveReaderProfile: {
    ...forReaders,
    input: z.strictObject({ readerId, profile: readerProfileSchema }),
  },
  listSerialPorts: { ...forReaders, input: z.strictObject({ isOn: z.boolean() }) },
  addSerialReader: { ...forReaders, input: serialReaderSchema },
  removeSerialReader: { ...forReaders, input: z.strictObject({ readerId }) },

  /** Starts the capture service if need be, and has it load the models. */
  checkCapture: {
    ...atCamera,
    input: z.strictObject({ kind: biometricKind }),
    output: z.object({ engine: z.string() }),
  },
  /** The window may open a camera from now until the capture ends. */
  beginCapture: { ...atCamera, input: captureRequest, output: z.custom<BegunCapture>() },
  /** Whether a face or a palm is there and fit to be a sample, which it then becomes. */
  checkFrame: takesFrame,
  /** Whether the head makes the turn that is wanted. */
  checkLiveness: takesFrame,
  /** Sends the samples to the service. */
  endCapture: {
    ...atCamera,
    input: openCapture.extend({ camera: cameraName }),
    output: captureOutcome,
  },
  abandonCapture: { stages: 'any', input: openCapture, output: done },

  ...backupDeclarations,
  ...updateDeclarations,

  openDemo: { stages: ['firstRun'], input: nothing, output: done },
  leaveDemo: {
    ...inDemo,
    stages: ['signedOut', 'signedIn', 'locked', 'failed'],
    input: nothing,
    output: done,
  },
  resetDemo: {
    ...inDemo,
    stages: ['signedOut', 'signedIn', 'locked', 'failed'],
    input: nothing,
    output: done,
  },
  demoCast: {
    ...inPanel,
    input: nothing,
    output: z.custom<DemoCast>(),
  },
  /** Presses the token of one of the cast, and gives its code. */
  demoPressToken: {
    ...inPanel,
    input: z.strictObject({ userName: z.string().max(128) }),
    output: z.string(),
  },
  demoPocket: {
    ...inPanel,
    input: nothing,
    output: z.custom<{
      token: { serial: string; code: string; seconds: number };
      messages: DemoMessage[];
    }>(),
  },
  /** Gives the password. A policy may ask for more. */
  demoSignIn: {
    ...inDemo,
    input: z.strictObject({ userName: z.string().max(128) }),
    output: z.object({ isSignedIn: z.boolean() }),
  },
  /** Opens one of the demo service's hosted pages in the system browser. */
  demoOpenLink: { ...inDemo, input: z.strictObject({ url: z.string().max(500) }), output: done },
  demoTap: {
    ...inDemo,
    input: z.strictObject({ uid: z.string().regex(/^([0-9A-F]{2}){4,10}$/) }),
    output: done,
  },
});

type Table = typeof desktop;

export type DesktopHandlers = {
  [Name in keyof Table]: (
    input: ParsedInputOf<Table[Name]>,
  ) => OutputOf<Table[Name]> | Promise<OutputOf<Table[Name]>>;
};
