import type { Sampler } from '#service/people/sample';
import { insertMany, orderedId } from '#service/platform/core';
import type { PhoneRow } from './phone.ts';
import { newSeed } from './totp.ts';

/** Every second person has an authenticator app, whose seed nobody is told. */
export const sampleApps: Sampler = (context, people) => {
  const { keyring, now } = context;
  const apps = people
    .filter(({ number }) => number % 2 === 0)
    .map(({ user }): PhoneRow => {
      const id = orderedId(now);
      return {
        ...{ id, userId: user.id, kind: 'app', platform: 'other' },
        ...{
          sealedKey: keyring.seal(newSeed(), id),
          lastStep: 0,
          enrolledAt: now,
          lastUsedAt: null,
        },
      };
    });
  return insertMany(context, 'phones', apps);
};
