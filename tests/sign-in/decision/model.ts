// What the promises say of one person, written with no part of the service.

export const newModel = (source) => ({
  source,
  status: 'active',
  statusBeforeDeletion: null,
  /** `hand`, `source` or `file`. */
  removedBy: null,
  isDisabledAtSource: false,
  /** `forGood`, or `timed` until an hour has passed. */
  lock: null,
  /** A password, a badge, a PIN and a stored password. */
  isEquipped: true,
  hasDelegated: true,
  isAdministrator: false,
  hasToken: false,
  hasHadToken: false,
  hasKey: false,
  isDenied: false,
  isPortalOpen: true,
  keysMade: 0,
  /** The model as it was at the last backup. */
  backup: null,
});

const isPresent = ({ status }) => status !== 'deleted';
const canWork = (model) => model.status === 'active' && !model.lock && !model.isDenied;

function deactivate(model, by) {
  const takesOver = by === 'hand' || (by === 'source' && model.removedBy === 'file');
  if (model.status === 'active' || takesOver) model.removedBy = by;
  model.status = 'inactive';
}

function activate(model, by) {
  if (model.status === 'inactive' && (by === 'hand' || model.removedBy === by))
    Object.assign(model, { status: 'active', removedBy: null });
}

const hasSource = (model) => isPresent(model) && model.source !== 'local';
/** Their directory would put them out again at their next sign-in. */
const isBarredByDirectory = (model) => model.source === 'directory' && model.isDisabledAtSource;

/**
 * Every way to change a person. `when` says whether it can be done, and `then` what it does. One
 * that is `harmless` must leave their open sessions working, and one that `endsAll` none. A new way
 * goes here and in world.ts.
 */
export const changes = {
  deactivate: { when: isPresent, then: (model) => deactivate(model, 'hand') },
  deactivateByKey: { when: isPresent, then: (model) => deactivate(model, 'hand') },
  activate: {
    when: (model) => model.status === 'inactive' && !isBarredByDirectory(model),
    then: (model) => activate(model, 'hand'),
  },
  lock: { when: isPresent, then: (model) => (model.lock = 'forGood') },
  lockForAnHour: { when: isPresent, then: (model) => (model.lock = 'timed') },
  unlock: { when: (model) => isPresent(model) && model.lock, then: (model) => (model.lock = null) },
  anHourPasses: { harmless: true, then: (model) => model.lock === 'timed' && (model.lock = null) },
  offboard: {
    when: isPresent,
    then(model) {
      deactivate(model, 'hand');
      Object.assign(model, {
        isEquipped: false,
        hasDelegated: false,
        hasToken: false,
        hasKey: false,
      });
    },
  },
  equip: {
    when: (model) => model.status === 'active' && !model.isEquipped,
    then: (model) => (model.isEquipped = true),
  },
  delete: {
    when: isPresent,
    then: (model) =>
      Object.assign(model, {
        statusBeforeDeletion: model.status,
        status: 'deleted',
        removedBy: null,
      }),
  },
  restore: {
    when: (model) => !isPresent(model),
    then: (model) => (model.status = model.statusBeforeDeletion),
  },
  importInactive: { when: isPresent, then: (model) => deactivate(model, 'file') },
  importActive: { harmless: true, then: (model) => activate(model, 'file') },
  commandImportsActive: { harmless: true, then: (model) => activate(model, 'file') },
  sourceDisables: {
    when: hasSource,
    then(model) {
      deactivate(model, 'source');
      model.isDisabledAtSource = true;
    },
  },
  sourceEnables: {
    when: hasSource,
    harmless: true,
    then(model) {
      // A SCIM client can take an administrator's access away, but cannot give it.
      if (model.source !== 'scim' || !model.isAdministrator) activate(model, 'source');
      model.isDisabledAtSource = false;
    },
  },
  promote: {
    when: (model) => isPresent(model) && !model.isAdministrator,
    then: (model) => (model.isAdministrator = true),
  },
  demote: {
    when: (model) => isPresent(model) && model.isAdministrator,
    then: (model) => (model.isAdministrator = false),
  },
  giveToken: {
    when: (model) => model.status === 'active' && !model.hasToken,
    then: (model) => Object.assign(model, { hasToken: true, hasHadToken: true }),
  },
  takeToken: {
    when: (model) => isPresent(model) && model.hasToken,
    then: (model) => (model.hasToken = false),
  },
  makeKey: {
    when: (model) => canWork(model) && model.isAdministrator && model.isEquipped,
    harmless: true,
    then: (model) => Object.assign(model, { hasKey: true, keysMade: model.keysMade + 1 }),
  },
  deny: { when: (model) => !model.isDenied, then: (model) => (model.isDenied = true) },
  stopDenying: { when: (model) => model.isDenied, then: (model) => (model.isDenied = false) },
  closePortal: { then: (model) => (model.isPortalOpen = false) },
  openPortal: { harmless: true, then: (model) => (model.isPortalOpen = true) },
  strangerGuesses: { harmless: true, then: () => undefined },
  clockIsAheadForMinutes: { harmless: true, then: () => undefined },
  clockIsBehindForMinutes: { then: () => undefined },
  backUp: { harmless: true, then: (model) => (model.backup = { ...model }) },
  restoreBackup: {
    when: (model) => model.backup,
    endsAll: true,
    // It takes back what was given since, and gives nothing back.
    then(model) {
      const { backup } = model;
      if (isPresent(model) && isPresent(backup)) model.isAdministrator &&= backup.isAdministrator;
      model.hasKey &&= backup.keysMade === model.keysMade;
      model.isPortalOpen &&= backup.isPortalOpen;
    },
  },
};

/** How each way in must end: `in`, `asked` for a second factor and then in, asked to `enrol`, or `out`. */
export function expected(model) {
  const isIn = canWork(model);
  const atLanyard = isIn && (model.isPortalOpen || model.isAdministrator);
  const hasPassword = model.isEquipped || model.source === 'directory';
  const when = (condition) => (condition ? 'in' : 'out');

  function byPassword(isOpen, { canEnrol }) {
    if (!isOpen || !hasPassword) return 'out';
    if (model.hasToken) return 'asked';
    if (!model.isAdministrator) return 'in';
    return canEnrol && !model.hasHadToken ? 'enrol' : 'out';
  }

  return {
    console: byPassword(atLanyard, { canEnrol: true }),
    hostedPages: byPassword(atLanyard, { canEnrol: true }),
    oidc: byPassword(isIn, { canEnrol: true }),
    saml: byPassword(isIn, { canEnrol: true }),
    verifyAuth: byPassword(isIn, { canEnrol: false }),
    ldap: when(isIn && hasPassword && model.hasToken),
    ldapByPasswordAlone: 'out',
    badge: when(atLanyard && model.isEquipped),
    storedPassword: when(atLanyard && model.isEquipped),
    delegation: when(isIn && model.hasDelegated),
    key: when(isIn && model.isAdministrator && model.hasKey),
    provisionedAccount: when(isIn),
  };
}

/** Whether something that they opened before the last change must have ended with it. */
export function mustHaveEnded(model, way, factorsShown) {
  const isLanyard = way === 'console' || way === 'hostedPages';
  if (model.isAdministrator) return !canWork(model) || factorsShown < 2;
  return !canWork(model) || (isLanyard && !model.isPortalOpen);
}
