import { Attribute, Change, Client } from 'ldapts';
import { until } from './programs.ts';

const attributesOf = (fields) =>
  Object.entries(fields).map(([type, values]) => new Attribute({ type, values: [values].flat() }));

/** Waits for a server that is starting, and gives what a test changes its entries with. */
export async function administer(options, name, password) {
  const admin = new Client(options);
  await until(
    () =>
      admin.bind(name, password).then(
        () => true,
        () => false,
      ),
    options.url,
    60_000,
  );
  return {
    admin,
    async add(...added) {
      for (const { dn, ...fields } of added) await admin.add(dn, attributesOf(fields));
    },
    async remove(...removed) {
      for (const { dn } of removed) await admin.del(dn);
    },
    set: ({ dn }, fields) =>
      admin.modify(
        dn,
        attributesOf(fields).map(
          (modification) => new Change({ operation: 'replace', modification }),
        ),
      ),
  };
}
