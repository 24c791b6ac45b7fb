import { serverAddress, type ManagedSettings, type Management } from '#contract/hosting/desktop';
import { message, z } from '#contract/platform/core';

type Origin = Pick<Management, 'source' | 'place'>;
type Fault = Parameters<typeof message<'policyFaults'>>[1];

/** A folder of a web server. It is shown on screen and in support bundles, so it may hold no secret. */
const updateFeed = z
  .url()
  .refine((text) => serverAddress.safeParse(text).success && !/[?#]/.test(text));

const rules = {
  serverAddress: [serverAddress, 'notAnAddress'],
  allowEmbeddedService: [z.boolean(), 'notTrueOrFalse'],
  allowUpdates: [z.boolean(), 'notTrueOrFalse'],
  updateFeed: [updateFeed, 'notAnAddress'],
  allowedPrograms: [z.array(z.string()), 'notAList'],
  allowedCommands: [z.array(z.string()), 'notAList'],
} as const satisfies {
  [Name in keyof ManagedSettings]-?: [z.ZodType<ManagedSettings[Name]>, Fault];
};

export const settingNames = Object.keys(rules) as (keyof ManagedSettings)[];

/** Updates stop too, since the setting that cannot be read may be the one that forbids them. */
export function faulty(origin: Origin, fault: Fault, cause = ''): Management {
  return {
    ...origin,
    settings: { allowUpdates: false },
    unknownNames: [],
    fault: message('policyFaults', fault, { file: origin.place, cause }),
  };
}

export function checkSettings(origin: Origin, given: unknown): Management {
  const values = z.record(z.string(), z.unknown()).safeParse(given).data;
  if (!values) return faulty(origin, 'notJson');

  const results = settingNames
    .filter((name) => name in values)
    .map((name) => ({ name, ...rules[name][0].safeParse(values[name]) }));
  const valid = results.filter(({ success }) => success);
  const settings: ManagedSettings = Object.fromEntries(valid.map(({ name, data }) => [name, data]));
  const unknownNames = Object.keys(values).filter((name) => !Object.hasOwn(rules, name));
  const wrong = results.find(({ success }) => !success)?.name;
  if (!wrong) return { ...origin, settings, unknownNames };

  // A slip in one setting must not cut every desk loose from its server.
  const { serverAddress, allowEmbeddedService } = settings;
  const broken = faulty(origin, rules[wrong][1], wrong);
  return {
    ...broken,
    unknownNames,
    settings: { ...broken.settings, serverAddress, allowEmbeddedService },
  };
}
