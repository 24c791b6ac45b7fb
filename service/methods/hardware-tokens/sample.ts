import { randomBytes } from 'node:crypto';
import type { Sampler } from '#service/people/sample';
import { insertMany } from '#service/platform/core';
import { newTokenRow } from './stock.ts';
import type { TokenRow } from './token.ts';

/** One person in ten holds a token, whose secret nobody is told. */
export const sampleTokens: Sampler = (context, people) => {
  const tokens = people
    .filter(({ number }) => number % 10 === 3)
    .map(({ number, user }): TokenRow => ({
      ...newTokenRow(context, {
        ...{ serial: `SAMPLE-${number}`, secret: randomBytes(20).toString('hex') },
        ...{ type: 'totp', algorithm: 'SHA1', digits: 6, period: 30, counter: 0, drift: 0 },
        ...{ publicId: null, manufacturer: 'Sample', model: null },
      }),
      ...{ state: 'assigned', userId: user.id, activatedAt: context.now },
    }));
  return insertMany(context, 'hardwareTokens', tokens);
};
