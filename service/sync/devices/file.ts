import { fold, message, refusal, type Refusal } from '#contract/platform/core';
import { mostDevicesAtOnce, type DeviceKind } from '#contract/sync/devices';
import type { FileSource } from '#service/platform/core';
import { columnKey, openSheet } from '#service/platform/sheets';
import { isMobile, nameKeyOf, platformOf, serialKeyOf } from './names.ts';

/** Where a file has several columns for one field, the earlier name here wins. */
const synonyms = {
  deviceName:
    'devicename computername hostname machinename workstationname name computer device workstation host dnshostname',
  kind: 'kind devicekind devicetype type',
  system: 'operatingsystem os osname system platform',
  serial: 'serialnumber serial serialno serialnum sn servicetag',
  location: 'location room',
  group: 'workstationgroup workstationgroupname group groupname',
  autoLogin: 'autologin autologon isautologin',
  users: 'users usernames username user primaryuserupn userprincipalname primaryuser',
};

type Column = keyof typeof synonyms;
type Cells = Partial<Record<Column, string>>;

const knownKeys = new Set(Object.values(synonyms).join(' ').split(' '));
const keyOf = (header: string): string => columnKey(header).replace(/required$|optional$/, '');

/** What an empty cell would hold is left out. `problem` says why the row is refused. */
export interface DeviceEntry extends Omit<Cells, 'kind' | 'autoLogin' | 'users'> {
  line: number;
  kind?: DeviceKind | undefined;
  isAutoLogin?: boolean | undefined;
  userNames?: string[] | undefined;
  problem?: string;
}

const kinds: [DeviceKind, RegExp][] = [
  ['phone', /phone|mobile|tablet|ipad|android/],
  ['workstation', /workstation|computer|desktop|laptop|notebook|\bpc\b|kiosk|client|server|cart/],
];

const answers: [boolean, RegExp][] = [
  [true, /^(yes|y|true|t|1|x|on|si)$/],
  [false, /^(no|n|false|f|0|off)$/],
];

const meaningOf = <Value>(table: [Value, RegExp][], cell: string | undefined): Value | undefined =>
  table.find(([, pattern]) => cell && pattern.test(fold(cell)))?.[0];

export function understand(line: number, { kind, autoLogin, users, ...cells }: Cells): DeviceEntry {
  const entry: DeviceEntry = {
    ...cells,
    line,
    kind: meaningOf(kinds, kind) ?? (isMobile(platformOf(cells.system)) ? 'phone' : undefined),
    isAutoLogin: meaningOf(answers, autoLogin),
    userNames: users?.split(/[\s;,|]+/).filter(Boolean),
  };
  const refuse = (key: Parameters<typeof message<'devices'>>[1], value = ''): DeviceEntry => ({
    ...entry,
    problem: message('devices', key, { value }),
  });
  if (!cells.deviceName) return refuse('nameMissing');
  if (kind && !entry.kind) return refuse('badKind', kind);
  if (autoLogin && entry.isAutoLogin === undefined) return refuse('badAnswer', autoLogin);
  if (/^\d([.,]\d+)?E\+\d+$/i.test(cells.serial ?? '')) return refuse('ruinedSerial', cells.serial);
  return entry;
}

/** Many phones share a name, so only a serial number or a person tells them apart. */
function identitiesOf({ kind, deviceName = '', serial, userNames }: DeviceEntry): string[] {
  const serialKey = serialKeyOf(serial);
  const name = `name ${nameKeyOf(deviceName)}`;
  if (kind === 'phone') return [serialKey ?? `${name} of ${userNames?.join().toLowerCase()}`];
  return serialKey ? [serialKey, name] : [name];
}

const unreadable = (
  ...what: [Parameters<typeof message<'devices'>>[1], Record<string, string | number>]
): Refusal => refusal('fileUnreadable', { problem: message('devices', ...what) });

export async function readDeviceFile(source: FileSource): Promise<DeviceEntry[]> {
  const sheet = await openSheet(source, { isKnownColumn: (name) => knownKeys.has(keyOf(name)) });
  const keys = sheet.columns.map(keyOf);
  const places = Object.entries(synonyms).flatMap(([column, names]) => {
    const key = names.split(' ').find((name) => keys.includes(name));
    if (!key) return [];
    const index = keys.indexOf(key);
    if (keys.lastIndexOf(key) !== index)
      throw unreadable('columnTwice', { name: sheet.columns[index] ?? '' });
    return [{ column: column as Column, index }];
  });
  if (places[0]?.column !== 'deviceName')
    throw unreadable('columnMissing', { line: sheet.headerLine });

  const entries: DeviceEntry[] = [];
  const firstLines = new Map<string, number>();
  for await (const run of sheet.rows()) {
    for (const { line, cells, problem } of run) {
      const filled = places.filter(({ index }) => cells[index]);
      const written = Object.fromEntries(filled.map(({ column, index }) => [column, cells[index]]));
      const entry: DeviceEntry = problem ? { line, problem } : understand(line, written);
      const identities = entry.problem ? [] : identitiesOf(entry);
      const earlier = identities.map((identity) => firstLines.get(identity)).find(Boolean);
      if (earlier) entry.problem = message('devices', 'rowTwice', { line: earlier });
      else for (const identity of identities) firstLines.set(identity, line);
      entries.push(Object.assign(entry, { asWritten: { columns: sheet.columns, cells } }));
    }
    if (entries.length > mostDevicesAtOnce)
      throw unreadable('tooManyRows', { limit: mostDevicesAtOnce });
  }
  return entries;
}
