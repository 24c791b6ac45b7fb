// Every read in the contract is timed, unless it is listed here with a reason.
import { allOperations } from '#contract';

export const reads = allOperations.filter(
  ({ audit, isUnloggedWrite }) => !audit && !isUnloggedWrite,
);

const reasons = {
  'It reads one row, by the id of a job, a file, a ticket or a prompt that is under way': `
    jobs.get jobs.download imports.inspect factors.promptState sessions.remaining signOns.inspect
    phones.visualPushNumber phones.check phones.waitingPushes passkeys.options links.inspect
    signUp.inspect line.tests signOns.whoIsHere phones.open phones.cancel passkeys.beginSignIn
    identityProviders.beginSignIn`,
  'It reads one application, token or invoice of a kind that the sample has none of': `
    sso.samlValues tokens.yubiKey launcher.getOwn billing.invoice scim.mapping`,
  'It reads no table': 'sso.readMetadata server.isShared',
  'It needs a directory server': `
    directories.get directories.browseLdap directories.browseEntra directories.browseGoogle
    directories.runs directories.run directories.workstations`,
  'It needs a plan, a payment gateway or a customer': `
    billing.quoteUpgrade billing.quoteAddOns seller.subscription billing.subscription
    billing.offeredAddOns billing.purchasedAddOns`,
  'It needs an approved station, or EPCS rules that two people have signed': `
    agent.checkIn workstation.isOwnBadge line.queue evidence.findings`,
};

export const untimed = new Map(
  Object.entries(reasons).flatMap(([why, names]) => names.match(/\S+/g).map((name) => [name, why])),
);

/** Filters and orders that take another path through the database than the plain call does. */
const variantsOf = ({ person, largeGroup, known }) => {
  const search = person.email;
  const { uniqueUserId, workstationGroupId, applicationId } = known;
  const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
  return {
    'users.list': {
      'one hit': { search },
      'not enrolled': { state: 'notEnrolled' },
      inactive: { state: 'inactive' },
      'by role': { roleId: known.roleId },
      'newest first': { sort: 'createdAt', descending: true },
      'by user name': { sort: 'userName' },
    },
    'groups.list': { 'by size': { sort: 'members' }, 'one hit': { search: 'nurses' } },
    'groups.get': { 'a fifth of everyone': { groupId: largeGroup.groupId } },
    'groups.members': { 'a fifth of everyone': { groupId: largeGroup.groupId } },
    'devices.list': {
      'one hit': { search },
      workstations: { view: 'workstation' },
      inactive: { view: 'inactive' },
    },
    'tokens.list': { 'one hit': { search: 'ozzz' }, available: { state: 'available' } },
    'epcs.roster': { 'one hit': { search: person.userName } },
    'sessionReport.list': { 'one hit': { search } },
    'attendance.report': {
      'last week': { startDate: lastWeek },
      'one person': { uniqueUserId },
      'one building': { workstationGroupId },
    },
    'signInLog.list': { 'one person': { uniqueUserId }, 'one application': { applicationId } },
    'delegations.findDelegates': { 'one hit': { search } },
  };
};

function inputFor({ input: { shape } }, known) {
  const required = Object.keys(shape).filter((key) => !shape[key].safeParse(undefined).success);
  const input = Object.fromEntries(required.map((key) => [key, known[key]]));
  return 'identifier' in input ? { ...input, bitCount: known.bitCount } : input;
}

/** Each read's input, by the name that the benchmark shows. */
export function readCases(hospital) {
  const variants = variantsOf(hospital);
  const ownIds = { 'ldapEndpoint.values': { applicationId: hospital.ldap.applicationId } };
  return reads
    .filter(({ name }) => !untimed.has(name))
    .flatMap((operation) => {
      const input = { ...inputFor(operation, hospital.known), ...ownIds[operation.name] };
      const others = Object.entries(variants[operation.name] ?? {});
      return [
        { name: operation.name, operation, input },
        ...others.map(([label, more]) => ({
          ...{ name: `${operation.name}, ${label}`, operation },
          input: { ...input, ...more },
        })),
      ];
    });
}
