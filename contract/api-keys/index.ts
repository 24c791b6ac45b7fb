import { id, line, operations, paging, rowsOf, z } from '../core/index.ts';
import { roleId } from '../roles/index.ts';

export const apiKeySchema = z.object({
  keyId: z.string(),
  name: z.string(),
  /** The key's last four characters. */
  ending: z.string(),
  roleId: z.int(),
  roleName: z.string(),
  createdBy: z.string(),
  createdAt: z.string(),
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
    summary: 'The keys that scripts use: those that work first, and the newest first',
    access: { audience: 'member', permission: 'apiKeys.view' },
    input: z.strictObject(paging),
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
  revoke: {
    route: 'POST /api/RevokeApiKey',
    summary: 'Stop a key from working, for good',
    access: { audience: 'member', permission: 'apiKeys.delete' },
    audit: 'apiKeyRevoked',
    input: z.strictObject({ keyId: id }),
    output: apiKeySchema,
  },
});
