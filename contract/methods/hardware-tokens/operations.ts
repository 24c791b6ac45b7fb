import { callerVerification, oneUser } from '#contract/people/users';
import { id, ids, line, nothing, operations, paging, rowsOf, z } from '#contract/platform/core';
import { jobSchema, storedFile, uploadPart } from '#contract/platform/jobs';
import {
  fileHints,
  secretEncoding,
  tokenAlgorithm,
  tokenSchema,
  tokenState,
  tokenType,
} from './token.ts';

const views = { audience: 'member', permission: 'tokens.view' } as const;
const assigns = { audience: 'member', permission: 'tokens.assign' } as const;
const manages = { audience: 'member', permission: 'tokens.manage' } as const;

const serial = line(64).min(1);
const code = line(128).min(1);
const verification = callerVerification.optional();

export const hardwareTokens = operations('tokens', {
  list: {
    route: 'POST /api/GetHardwareTokens',
    summary: 'The stock, by serial number. `search` also finds a model, a public id or a holder',
    access: views,
    input: z.strictObject({
      search: line(254).optional(),
      state: tokenState.optional(),
      ...paging,
    }),
    output: rowsOf(tokenSchema),
  },
  counts: {
    route: 'GET /api/GetHardwareTokenCounts',
    summary: 'How many tokens are available, assigned and lost, and how many have no model',
    access: views,
    output: z.record(z.enum([...tokenState.options, 'withoutModel']), z.int()),
  },
  ofUser: {
    route: 'POST /api/GetUserHardwareTokens',
    summary: "A person's tokens, those that await their first code among them",
    access: views,
    input: oneUser,
    output: z.object({ rows: z.array(tokenSchema) }),
  },
  yubiKey: {
    route: 'POST /api/GetYubiKeyDetails',
    summary:
      'Which YubiKey has this public id, and whose it is. A whole OTP will do, and is not checked',
    access: views,
    input: z.strictObject({ publicId: code }),
    output: z.object({ token: tokenSchema.nullable() }),
  },
  add: {
    route: 'POST /api/AddHardwareToken',
    summary: 'Put one token in stock. For a YubiKey, `secret` is its AES key',
    access: manages,
    audit: 'tokenAdded',
    input: z.strictObject({
      serial,
      type: tokenType,
      secret: line(400).min(1),
      encoding: secretEncoding.default('hex'),
      algorithm: tokenAlgorithm.optional(),
      digits: z.int().optional(),
      period: z.int().optional(),
      counter: z.int().optional(),
      publicId: line(64).optional(),
      privateId: line(64).optional(),
      manufacturer: line(100).optional(),
      model: line(100).optional(),
    }),
    output: tokenSchema,
  },
  setModel: {
    route: 'POST /api/SetHardwareTokenModel',
    summary: 'Give some tokens their maker and model. With no ids, all those that have no model',
    access: manages,
    audit: 'tokenEdited',
    input: z.strictObject({
      tokenIds: ids.optional(),
      manufacturer: line(100).default(''),
      model: line(100).min(1),
    }),
    output: z.object({ changed: z.int() }),
  },
  delete: {
    route: 'POST /api/DeleteHardwareTokens',
    summary: 'Destroy the secrets of tokens that nobody holds',
    access: manages,
    audit: 'tokenDeleted',
    input: z.strictObject({ tokenIds: ids }),
    output: nothing,
  },
  activate: {
    route: 'POST /api/ActivateHardwareTokenPortal',
    summary:
      'Give a person a token, with a live code. One that is out of step needs `nextCode` too',
    access: assigns,
    audit: 'factorSet',
    input: z.strictObject({
      uniqueUserId: id,
      serial,
      code,
      nextCode: code.optional(),
      verification,
    }),
    output: tokenSchema,
  },
  resync: {
    route: 'POST /api/ResyncHardwareToken',
    summary: 'Bring a token back into step, with two codes in a row',
    access: assigns,
    audit: 'tokenResynced',
    input: z.strictObject({ tokenId: id, code, nextCode: code }),
    output: tokenSchema,
  },
  takeBack: {
    route: 'POST /api/DeactivateHardwareTokenPortal',
    summary: 'Take a token from its holder, and put it back in stock',
    access: assigns,
    audit: 'factorRemoved',
    input: z.strictObject({ tokenId: id, verification }),
    output: tokenSchema,
  },
  reportLost: {
    route: 'POST /api/ReportHardwareTokenLost',
    summary: 'Stop a token from working, and from being given to anyone',
    access: assigns,
    audit: 'tokenLost',
    input: z.strictObject({ tokenId: id, verification }),
    output: tokenSchema,
  },
  reportFound: {
    route: 'POST /api/ReportHardwareTokenFound',
    summary: 'Put a lost token back in stock',
    access: assigns,
    audit: 'tokenFound',
    input: z.strictObject({ tokenId: id }),
    output: tokenSchema,
  },
  upload: {
    route: 'POST /api/UploadTokenFile',
    summary: 'Send a CSV, TSV, xlsx or PSKC file of up to 100 MB, in parts of up to 512 KB',
    access: manages,
    audit: 'fileUploaded',
    input: uploadPart,
    output: storedFile,
  },
  startImport: {
    route: 'POST /api/ImportHardwareDeviceIds',
    summary: 'Import the file, or preview that. The job reports `counts` and `examples`',
    access: manages,
    audit: 'tokenImportStarted',
    input: fileHints.extend({ fileId: id, dryRun: z.boolean().default(false) }),
    output: jobSchema,
  },
});
