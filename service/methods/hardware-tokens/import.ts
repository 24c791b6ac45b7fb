import {
  hardwareTokens,
  type FileHints,
  type ImportedToken,
} from '#contract/methods/hardware-tokens';
import { directImporter, importJobs, wholeFile, type ImportKind } from '#service/people/imports';
import { handle, type Handler } from '#service/platform/core';
import { receiveUpload } from '#service/platform/jobs';
import { readTokenFile, type Entry } from './files/index.ts';
import { importEntries } from './import-entries.ts';

const tokenImport: ImportKind<{ hints: FileHints }, Entry, ImportedToken> = {
  jobNames: { preview: 'previewTokenImport', real: 'importTokens' },
  permission: 'tokens.manage',
  events: { started: 'tokenImportStarted', ended: 'tokenImportEnded' },
  open: wholeFile(readTokenFile, importEntries),
  exampleOf: ({ serial, token }) => ({
    serial,
    token: token ? { type: token.type, digits: token.digits, period: token.period } : null,
  }),
  rowOf({ token }) {
    if (!token) return undefined;
    const { serial, type, digits, period, counter } = token;
    return { serial, type, digits, period, counter: type === 'hotp' ? counter : null };
  },
};

const jobs = importJobs(tokenImport);

export const tokenJobKinds = jobs.kinds;

export const importTokenFile = directImporter(tokenImport);

export const importHandlers: Handler[] = [
  handle(hardwareTokens.upload, receiveUpload),
  handle(hardwareTokens.startImport, ({ fileId, dryRun, ...hints }, context) =>
    jobs.start(context, { fileId, dryRun }, { hints }),
  ),
];
