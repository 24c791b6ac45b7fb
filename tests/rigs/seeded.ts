import * as fc from 'fast-check';

fc.configureGlobal({ seed: 20_310_304, numRuns: 200 });

export { fc };

export const hexBytes = (count) =>
  fc
    .uint8Array({ minLength: count, maxLength: count })
    .map((bytes) => Buffer.from(bytes).toString('hex').toUpperCase());
