import { roleId } from '#contract/people/roles';
import { id, line, operations, paging, rowsOf, z } from '#contract/platform/core';

/** `limited` works, with only the part of its role that its owner still holds. */
export const keyState = z.enum([
  'working',
  'limited',
  'revoked',
  'ownerInactive',
  'ownerLocked',
  'ownerDeleted',
  'ownerDemoted',
  'ownerDenied',
]);

export type KeyState = z.infer<typeof keyState>;

export const keyWorks = (state: KeyState): boolean => state === 'working' || state === 'limited';

export const apiKeySchema = z.object({
  keyId: z.string(),
  name: z.string(),
  /** The key's last four characters. */
  ending: z.string(),
  roleId: z.int(),
  roleName: z.string(),
  createdBy: z.string(),
  createdAt: z.string(),
  /** Its maker, or whoever took it over. Null for a key from the command. */
  ownerId: z.string().nullable(),
  ownerName: z.string().nullable(),
  /** Former owners, when it was taken over with the secret that they had seen. */
  alsoKnownTo: z.string().nullable(),
  state: keyState,
  /** To the minute. */
  lastUsedAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
  /** False when the key holds permissions that the caller lacks. */
  canManage: z.boolean(),
});

export type ApiKey = z.infer<typeof apiKeySchema>;

export const apiKeys = operations('apiKeys', {
  list: {
    route: 'POST /api/GetApiKeys',
    summary: 'The keys that scripts use: the revoked ones last, and the newest first',
    access: { audience: 'member', permission: 'apiKeys.view' },
    input: z.strictObject({
      ...paging,
      /** Only the keys of these people that are not revoked. */
      uniqueUserIdList: z.array(id).max(1000).optional(),
    }),
    output: rowsOf(apiKeySchema),
  },
  create: {
    route: 'POST /api/CreateApiKey',
    summary: 'Make a key, which is shown this once. A key cannot make another',
    access: { audience: 'person', permission: 'apiKeys.add' },
    needsFreshFactor: true,
    audit: 'apiKeyCreated',
    input: z.strictObject({ name: line(100).min(1), roleId }),
    output: z.object({ key: z.string() }),
  },
  takeOver: {
    route: 'POST /api/TakeOverApiKey',
    summary: "Make a key the caller's own, with a new secret that is shown this once",
    access: { audience: 'person', permission: 'apiKeys.add' },
    needsFreshFactor: true,
    audit: 'apiKeyTakenOver',
    input: z.strictObject({
      keyId: id,
      /** For a script that cannot be changed yet. Its former owner can then still use the key. */
      keepsSecret: z.boolean().default(false),
    }),
    output: z.object({ key: z.string().nullable() }),
  },
  revoke: {
    route: 'POST /api/RevokeApiKey',
    summary: 'Stop a key from working, for good',
    access: { audience: 'member', permission: 'apiKeys.delete' },
    audit: 'apiKeyRevoked',
    input: z.strictObject({ keyId: id }),
    output: apiKeySchema,
  },
});
