import { id, line, message, z } from '#contract/platform/core';
import { name, setOf } from './fields.ts';

export const addressType = z.enum(['private', 'public', 'loopback', 'ipv4', 'ipv6']);

export type AddressType = z.infer<typeof addressType>;

const country = z
  .string()
  .toUpperCase()
  .regex(/^[A-Z]{2}$/, message('fields', 'country'));

/** An address is in a network when any one range, type or country holds it. */
export const networkFields = z
  .strictObject({
    /** Left out for a new one. */
    networkId: id.optional(),
    name,
    /** Each an address, a CIDR block, or two addresses with a hyphen between them. */
    ranges: setOf(line(100).min(1), 1000),
    addressTypes: setOf(addressType, 10),
    countries: setOf(country, 300),
  })
  .refine(
    ({ ranges, addressTypes, countries }) =>
      [ranges, addressTypes, countries].some(({ length }) => length > 0),
    { path: ['ranges'], error: message('fields', 'networkEmpty') },
  );

export const networkSchema = z.object({
  networkId: z.string(),
  name: z.string(),
  ranges: z.array(z.string()),
  addressTypes: z.array(addressType),
  countries: z.array(z.string()),
  /** How many rules name it. */
  rules: z.int(),
});

export type Network = z.infer<typeof networkSchema>;

export const countryFileSchema = z.object({
  fileName: z.string(),
  /** As the file calls itself, such as GeoLite2-Country. */
  edition: z.string(),
  builtAt: z.string(),
  uploadedAt: z.string(),
});

export type CountryFile = z.infer<typeof countryFileSchema>;
