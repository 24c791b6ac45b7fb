import type { AuditEvent } from './audit-events.ts';
import { nothing } from './fields.ts';
import type { Permission } from './permissions.ts';
import type { PlanFeature } from './plan-features.ts';
import { z } from './validation.ts';

export type Access =
  /** No credential. */
  | { audience: 'anyone' }
  /** The console that started the service, proven by the secret made at launch. */
  | { audience: 'launcher' }
  /** A person's session. An API key is refused. */
  | { audience: 'person'; permission?: Permission }
  /** A person's session or an API key. */
  | { audience: 'member'; permission?: Permission };

/** How main treats a call from the window. Without one, it passes while someone is signed in. */
export type BridgeRule =
  /** Never passes: its input or its answer holds tokens or keys. */
  | 'mainOnly'
  /** Needs no credential, and passes at the sign-in and lock screens too. */
  | 'open'
  /** Its success hands the screen to a visitor. */
  | 'confines'
  /** Passes while a visitor has the screen, too. */
  | 'confined'
  /** Passes only while a visitor has the screen, so that no operator does it for them. */
  | 'visitorOnly'
  /** Passes on every screen that has a session behind it, the locked one included. */
  | 'always'
  /** As `always`, and its success gives the screen back to the operator. */
  | 'releases';

export interface Declaration<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  /** A `{name}` in the path is filled from the input's field of that name. The last may be `{name?}`. */
  route: `${'GET' | 'POST'} /${string}`;
  summary: string;
  access: Access;
  input: Input;
  output: Output;
  /** Declaring an event makes this a write: it runs in a transaction, and its refusals are logged. */
  audit?: AuditEvent;
  /** A write that is of no interest to an auditor, such as marking news as read. */
  isUnloggedWrite?: true;
  /** The person must lately have given a second factor, or their password if they have none. */
  needsFreshFactor?: true;
  /** Only for setting something up. Never for an operation that revokes, reads or exports. */
  planFeature?: PlanFeature;
  bridge?: BridgeRule;
  /** Where the rule of `whileSwitched` does not fit. */
  whileSwitched?: 'inCustomer' | 'refused';
  /** Clients call it on a timer, so it does not keep a session from going idle. */
  isPolled?: true;
  /** In bytes, where the usual megabyte is too little. */
  largestBody?: number;
  /** The body may also come as an HTML form. */
  acceptsForm?: true;
}

export type Operation = Declaration & { name: string };

export type InputOf<Declared extends { input: z.ZodType }> = z.input<Declared['input']>;
export type ParsedInputOf<Declared extends { input: z.ZodType }> = z.output<Declared['input']>;
export type OutputOf<Declared extends { output: z.ZodType }> = z.output<Declared['output']>;

/** Gives each declaration its name in code, such as `users.list`. */
export function named<const Table extends Record<string, object>>(
  feature: string,
  table: Table,
): { [Key in keyof Table]: Table[Key] & { name: string } } {
  const entries = Object.entries(table).map(([key, entry]) => [
    key,
    { ...entry, name: `${feature}.${key}` },
  ]);
  return Object.fromEntries(entries) as { [Key in keyof Table]: Table[Key] & { name: string } };
}

const unlessDeclared = { input: nothing, output: z.object({}) };

type Usual = typeof unlessDeclared;

/** An operation that declares no input takes no fields, and one with no output answers `{}`. */
export function operations<
  const Table extends Record<string, Omit<Declaration, keyof Usual> & Partial<Declaration>>,
>(feature: string, table: Table) {
  const whole = Object.entries(table).map(([key, entry]) => [key, { ...unlessDeclared, ...entry }]);
  return named(
    feature,
    Object.fromEntries(whole) as {
      [Key in keyof Table]: Table[Key] & Omit<Usual, keyof Table[Key]>;
    },
  );
}

export function routeOf(operation: Operation): { method: 'GET' | 'POST'; path: string } {
  const [method, path = ''] = operation.route.split(' ');
  return { method: method === 'GET' ? 'GET' : 'POST', path };
}

export function permissionOf({ access }: Operation): Permission | undefined {
  return 'permission' in access ? access.permission : undefined;
}

/**
 * Where a call belongs while its caller manages a customer. What asks only for a person, and for no
 * permission, is about that person, who exists in their own company alone.
 */
export function whileSwitched(operation: Operation): 'atHome' | 'inCustomer' | 'refused' {
  const isPersonal = operation.access.audience === 'person' && !permissionOf(operation);
  return operation.whileSwitched ?? (isPersonal ? 'atHome' : 'inCustomer');
}

export function needsCredential({ access }: Operation): boolean {
  return access.audience === 'person' || access.audience === 'member';
}

/** The HTTP request that calls an operation. */
export function requestFor(
  operation: Operation,
  input: Record<string, unknown>,
): { method: 'GET' | 'POST'; path: string; body?: string } {
  const { method, path } = routeOf(operation);
  if (method === 'POST') return { method, path, body: JSON.stringify(input) };
  const filled = path.replace(/\/\{(\w+)\??\}/g, (_, name: string) => {
    const value = input[name] as string | number | undefined;
    return value === undefined ? '' : `/${encodeURIComponent(value)}`;
  });
  return { method, path: filled };
}

/** How long a proof lasts, for the operations that need a fresh one. */
export const freshFactorMinutes = 5;
