import {
  branding as operations,
  brandingImages,
  noBranding,
  type Branding,
  type VersionedBranding,
} from '#contract/platform/branding';
import type { Feature } from '#service/feature';
import { readCompany, settingsOf, strangerTo } from '#service/platform/companies';
import {
  changesBetween,
  handle,
  handleOpen,
  hashToken,
  lookup,
  type Handler,
} from '#service/platform/core';
import { checkedImage } from './image.ts';

export { checkedImage };

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `branding` is JSON. A company that has never had one has no row, and version 0. */
    brandings: { versionId: number; branding: string };
  }
}

const readBranding = lookup(
  (db) => db.selectFrom('brandings').selectAll(),
  ([row]): VersionedBranding => {
    const stored = JSON.parse(row?.branding ?? '{}') as Partial<Branding>;
    return { versionId: row?.versionId ?? 0, branding: { ...noBranding, ...stored } };
  },
);

/** The log names a picture by a digest, which is enough to tell one from another. */
function audited(branding: Branding): Record<string, string | null> {
  const pictures = brandingImages.map((name) => {
    const picture = branding[name];
    return [name, picture && `picture ${hashToken(picture).slice(0, 8)}`] as const;
  });
  return { ...branding, ...Object.fromEntries(pictures) };
}

const brandingHandlers: Handler[] = [
  handleOpen(operations.forHost, async ({ hostName, versionId }, call) => {
    const context = call.runtime.read(await strangerTo(call, hostName));
    const stored = await readBranding(context);
    const look = versionId === stored.versionId ? { versionId, branding: null } : stored;
    const company = await readCompany(context);
    return { ...settingsOf(company), companyName: company.name, ...look };
  }),

  handle(operations.get, (_, context) => readBranding(context)),

  handle(operations.save, async (change, context) => {
    const before = await readBranding(context);
    const branding: Branding = { ...before.branding, ...change };
    for (const name of brandingImages) {
      const content = change[name];
      if (typeof content === 'string') branding[name] = checkedImage(name, content);
    }
    const changes = changesBetween(audited(before.branding), audited(branding));
    if (Object.keys(changes).length === 0) return before;

    const row = { versionId: before.versionId + 1, branding: JSON.stringify(branding) };
    await context.db.deleteFrom('brandings').execute();
    await context.db.insertInto('brandings').values(row).execute();
    context.audit({ changes });
    return { versionId: row.versionId, branding };
  }),
];

export const brandingFeature: Feature = {
  tables: { brandings: 'backup' },
  start: () => ({ handlers: brandingHandlers }),
};
