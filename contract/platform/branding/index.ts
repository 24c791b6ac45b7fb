import { hostName, languageSettings } from '#contract/platform/companies';
import { clearable, line, message, operations, pathNumber, z } from '#contract/platform/core';

export * from './contrast.ts';

/** In bytes. */
export const largestImages = {
  logo: 250 * 1024,
  favicon: 100 * 1024,
  background: 1024 * 1024,
  icon: 100 * 1024,
};

export type ImageName = keyof typeof largestImages;

export const brandingImages = ['logo', 'favicon', 'background'] as const;

const colour = clearable(
  z
    .string()
    .toLowerCase()
    .regex(/^#[0-9a-f]{6}$/, message('fields', 'colour')),
);

const text = z.string().nullable();

/** Null leaves a part as Lanyard's own. Images are `data:` addresses. */
export const brandingSchema = z.object({
  primaryColor: text,
  secondaryColor: text,
  backgroundColor: text,
  displayMessage: text,
  logo: text,
  favicon: text,
  background: text,
});

export type Branding = z.infer<typeof brandingSchema>;

export const noBranding: Branding = {
  primaryColor: null,
  secondaryColor: null,
  backgroundColor: null,
  displayMessage: null,
  logo: null,
  favicon: null,
  background: null,
};

const versioned = z.object({ versionId: z.int(), branding: brandingSchema });

export type VersionedBranding = z.infer<typeof versioned>;

/** PNG or JPEG in base64, with or without the start of a `data:` address. */
export const imageInput = z
  .string()
  .transform((content) => content.replace(/^data:[^,]{0,100},/, ''))
  .pipe(z.base64())
  .nullish();

export const branding = operations('branding', {
  forHost: {
    route: 'GET /api/GetCustomizationSettingsByHostname/{hostName}/{versionId?}',
    summary:
      "A company's look and languages. `branding` is null when `versionId` is the current one",
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: z.strictObject({ hostName, versionId: pathNumber.optional() }),
    output: versioned.extend({
      companyName: z.string(),
      branding: brandingSchema.nullable(),
      ...languageSettings,
    }),
  },
  get: {
    route: 'GET /api/GetCustomizationSettings',
    summary: "The company's logo, icon, colours, background and message",
    access: { audience: 'member', permission: 'settings.view' },
    output: versioned,
  },
  save: {
    route: 'POST /api/SaveCustomizationSettings',
    summary: 'Change them. What is left out stays as it is, and null clears',
    access: { audience: 'member', permission: 'settings.edit' },
    audit: 'brandingChanged',
    largestBody: 2 * 1024 * 1024,
    planFeature: 'branding',
    input: z.strictObject({
      primaryColor: colour,
      secondaryColor: colour,
      backgroundColor: colour,
      displayMessage: clearable(line(300)),
      logo: imageInput,
      favicon: imageInput,
      background: imageInput,
    }),
    output: versioned,
  },
});
