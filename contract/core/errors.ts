import { isTranslated, message, type Details } from './messages.ts';

/** Every way to fail: its HTTP status, then the envelope's subcode. */
export const errors = {
  unexpected: [500, 100],
  invalidInput: [400, 117],
  malformedRequest: [400, 117],
  requestTooLarge: [413, 117],
  unknownRoute: [404, 117],
  wrongHost: [403, 117],
  tooManyRequests: [429, 301],
  unauthorized: [401, 302],
  credentialMissing: [401, 302],
  forbidden: [403, 303],
  personNeeded: [403, 303],
  launcherOnly: [403, 303],
  accountAboveYours: [403, 303],
  roleAboveYours: [403, 303],
  lastOwner: [409, 304],
  ownPassword: [409, 304],
  passwordUnchanged: [422, 317],
  ownAccount: [409, 304],
  permissionsAboveYours: [403, 303],
  keyAboveYours: [403, 303],
  verificationNeeded: [422, 313],
  alreadySetUp: [409, 111],
  notSetUp: [409, 305],
  companyNeeded: [400, 306],
  companyNotFound: [404, 107],
  userNotFound: [404, 103],
  roleNotFound: [404, 107],
  userNameTaken: [409, 110],
  emailTaken: [409, 110],
  userInactive: [409, 104],
  userDeleted: [409, 104],
  restoreExpired: [410, 314],
  isAdministrator: [409, 118],
  roleNameTaken: [409, 110],
  roleBuiltIn: [409, 304],
  roleInUse: [409, 315],
  groupNotFound: [404, 107],
  groupNameTaken: [409, 110],
  apiKeyNotFound: [404, 107],
  recordNotFound: [404, 107],
  realPeopleExist: [409, 117],
  signInFailed: [401, 103],
  badgeSignInFailed: [401, 103],
  wrongAnswer: [403, 307],
  accountLocked: [403, 106],
  accountInactive: [403, 104],
  temporaryExpired: [403, 316],
  factorNotEnrolled: [403, 120],
  factorNotExpected: [400, 117],
  flowExpired: [410, 308],
  stationNotApproved: [403, 120],
  stationProofInvalid: [403, 120],
  stationNotFound: [404, 107],
  badgeRandom: [422, 310],
  badgeAssigned: [409, 125],
  badgeReportedLost: [409, 125],
  badgeAlreadyTheirs: [409, 110],
  badgeLimit: [409, 311],
  loanLimit: [409, 311],
  badgeNotFound: [404, 107],
  badgeEnded: [409, 312],
  badgeCustomisingOff: [403, 303],
  fileUnreadable: [422, 330],
  fileTooLarge: [413, 331],
  fileNotFound: [404, 107],
  fileNotSaved: [500, 100],
  uploadIncomplete: [409, 332],
  rowRefused: [422, 117],
  mappingNeeded: [422, 333],
  nothingToExport: [422, 107],
  jobNotFound: [404, 107],
  jobNoLongerAllowed: [403, 303],
  tooManyJobs: [429, 301],

  databaseDamaged: [503, 320],
  databaseUnreachable: [503, 321],
  databaseTooNew: [503, 322],
  dataKeyMissing: [503, 323],
  dataKeyWrong: [503, 323],
  dataKeyMalformed: [503, 323],
  profileUnreadable: [503, 324],
  portBusy: [503, 325],
  serviceCrashed: [503, 100],
  serviceUnreachable: [503, 108],
  serverUnreachable: [503, 108],
  certificateRefused: [503, 108],
  notLanyard: [502, 108],
  consoleTooOld: [426, 326],
  confirmationNeeded: [403, 309],
  databaseMissing: [503, 320],
  signOutNotDelivered: [503, 108],
  notAllowedNow: [403, 303],
} as const satisfies Record<string, readonly [status: number, subcode: number]>;

export type ErrorName = keyof typeof errors;

/** A failure as plain data, which can cross HTTP and IPC. */
export interface Failure {
  error: ErrorName;
  message: string;
  /** Messages that belong beside inputs, by the input's dotted path. */
  fields?: Record<string, string>;
  details?: Details;
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

/** An expected failure, with a message fit to show. Any other error is a fault. */
export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function refusal(error: ErrorName, details: Details = {}, field?: string): Refusal {
  const text = message('errors', error, details);
  return new Refusal({
    error,
    message: text,
    details,
    ...(field && { fields: { [field]: text } }),
  });
}

export function invalidFields(fields: Record<string, string>): Refusal {
  const problems = Object.entries(fields)
    .map(([field, problem]) => (field ? `${field}: ${problem}` : problem))
    .join(' ');
  return new Refusal({ ...refusal('invalidInput', { problems }).failure, details: {}, fields });
}

export function isRefusal(error: unknown, ...names: ErrorName[]): error is Refusal {
  return error instanceof Refusal && (names.length === 0 || names.includes(error.failure.error));
}

/** A fault's own message may hold anything, so only a refusal's is passed on. */
export function failureOf(error: unknown): Failure {
  return (error instanceof Refusal ? error : refusal('unexpected')).failure;
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Refusal(result.failure);
  return result.value;
}

/** A failure from the service, which speaks English, in the language that this process speaks. */
export function translated(failure: Failure): Failure {
  if (!isTranslated('errors', failure.error)) return failure;
  const text = message('errors', failure.error, failure.details);
  const fields = Object.entries(failure.fields ?? {}).map(
    ([field, problem]) => [field, problem === failure.message ? text : problem] as const,
  );
  return { ...failure, message: text, fields: Object.fromEntries(fields) };
}
