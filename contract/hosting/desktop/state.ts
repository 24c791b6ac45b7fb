import type { Turn } from '#contract/epcs';
import type { BiometricEnrolment } from '#contract/methods/biometrics';
import type { DriverFault, Reader, ReaderProfile, Tap } from '#contract/methods/readers';
import type { BodyPart } from '#contract/platform/capture';
import type { Failure, Language, Topic } from '#contract/platform/core';
import type { Enrolment } from '#contract/sign-in/factors';
import type { Operator } from '#contract/sign-in/sessions';

/** What a visitor has been handed the screen for. */
export type Visit = Enrolment | BiometricEnrolment | Turn;

/** Which screen the console is on. Main decides, and allows only the calls that belong there. */
export type Stage =
  | { name: 'starting' }
  | { name: 'firstRun' }
  | { name: 'failed'; failure: Failure; lastLogLines: string[] }
  /**  `ended` says why a session stopped. */
  | { name: 'signedOut'; ended?: Failure | undefined }
  | { name: 'signedIn'; operator: Operator }
  /** The session goes on behind a screen that only its operator, or a new one, can get past. */
  | { name: 'locked'; operator: Operator }
  /** A visitor has the screen. `enrolment` is null once the console has restarted. */
  | { name: 'confined'; operator: Operator; enrolment: Visit | null };

/** Whose the screen is, and for which company. When it changes, nothing that was open may stay. */
export function occupantOf(stage: Stage): string | undefined {
  if (!('operator' in stage)) return undefined;
  const { user, company } = stage.operator;
  return `${user.uniqueUserId} ${company.hostName}`;
}

export const themes = ['system', 'light', 'dark'] as const;

export interface ConsoleState {
  stage: Stage;
  /** True in a browser, which has no readers and no lock. */
  isHosted: boolean;
  isDemo: boolean;
  isConnected: boolean;
  /** Null for the embedded service. */
  serverAddress: string | null;
  /** These two are set by whoever administers the computer. */
  isServerManaged: boolean;
  allowsEmbedded: boolean;
  /** The company that sign-in is for. Both are null where there are several, until one is chosen. */
  companyName: string | null;
  companyHostName: string | null;
  hasOtherCompanies: boolean;
  isSignUpOpen: boolean;
  /** Why the console has left a customer by itself. */
  switchEnded: Failure | null;
  profileFolder: string;
  hasKeychain: boolean;
  stationFingerprint: string | null;
  theme: (typeof themes)[number];
  language: Language;
  /** Those that whoever is at the screen can choose from. */
  languages: Language[];
  /** Changes when the company's look does. Null for Lanyard's own. */
  brandingVersion: string | null;
}

export const initialConsoleState: ConsoleState = {
  stage: { name: 'starting' },
  isHosted: false,
  isDemo: false,
  isConnected: true,
  serverAddress: null,
  isServerManaged: false,
  allowsEmbedded: true,
  companyName: null,
  companyHostName: null,
  hasOtherCompanies: false,
  isSignUpOpen: false,
  switchEnded: null,
  profileFolder: '',
  hasKeychain: true,
  stationFingerprint: null,
  theme: 'system',
  language: 'en',
  languages: [],
  brandingVersion: null,
};

export interface ReaderView extends Reader {
  profile: ReaderProfile;
  lastTap: Tap | null;
}

export interface ReadersState {
  readers: ReaderView[];
  faults: DriverFault[];
  serialPorts: string[];
}

export interface BegunCapture {
  captureId: number;
  parts: BodyPart[];
  displayName: string;
  askedBy: string | null;
  /** The console was started with a file for its camera. */
  isSimulated: boolean;
}

export interface DemoCast {
  people: {
    /** For someone who is not of the hospital. */
    companyHostName?: string;
    userName: string;
    fullName: string;
    roleName: string;
    password: string;
    pin: string | null;
    /** A counter-based token, which shows a code when it is pressed. The secret is in hex. */
    token?: { serial: string; secret: string; counter: number };
  }[];
  badges: { uid: string; kind: 'enrolled' | 'blank' | 'phone'; holder?: string }[];
  /** The secret is in hex. */
  token: { serial: string; secret: string };
  inboxPort: number;
}

export interface DemoMessage {
  id: string;
  to: string;
  subject: string | null;
  text: string;
  link: string | null;
}

export interface DesktopEvents {
  state: ConsoleState;
  readers: ReadersState;
  tap: Tap;
  /** Null when anything may have changed, as after a lost connection. */
  changed: Topic[] | null;
}
