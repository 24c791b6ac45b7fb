import { policies, type CountryFile } from '#contract/access/policies';
import { uploadPartSize } from '#contract/platform/jobs';
import { refuseIfUsed } from '#service/people/groups';
import { handle, handleInSteps, isoTime, type Handler } from '#service/platform/core';
import { deleteFile, findOwnFile, openUpload, receiveUpload } from '#service/platform/jobs';
import type { Audited, ChangeRulebook } from './change.ts';
import { checkedDatabase, keepLoaded, unload } from './countries.ts';
import { readRulebook } from './rulebook.ts';

function audited(file: CountryFile | null): Audited | undefined {
  return file ? { file: file.fileName, edition: file.edition, built: file.builtAt } : undefined;
}

export function countryFileHandlers(change: ChangeRulebook): Handler[] {
  return [
    handle(policies.uploadCountryFile, receiveUpload),

    handleInSteps(policies.setCountryFile, async ({ fileId }, reading) => {
      const upload = await openUpload(reading, fileId);
      const whole = await upload.read(0, upload.size);
      const database = checkedDatabase(whole, upload.name);

      return async (context) => {
        const { db } = context;
        await findOwnFile(context, fileId, 'in');
        const countryFile = {
          id: fileId,
          fileName: upload.name,
          edition: String(database.metadata.databaseType).slice(0, 100),
          builtAt: database.metadata.buildEpoch.toISOString(),
          uploadedAt: isoTime(context.now),
        };
        // An upload lasts a day, so the file moves to a table of its own.
        await deleteFile(context, fileId);
        for (let start = 0; start < whole.length; start += uploadPartSize) {
          const content = whole.subarray(start, start + uploadPartSize);
          await db.insertInto('countryFileParts').values({ fileId, start, content }).execute();
        }
        const before = audited((await readRulebook(context)).countryFile);
        await change(context, { parts: { countryFile }, before, after: audited(countryFile) });
        await db.deleteFrom('countryFileParts').where('fileId', '!=', fileId).execute();
        keepLoaded(context.companyId, fileId, database);
        return countryFile;
      };
    }),

    handle(policies.removeCountryFile, async (_, context) => {
      const { countryFile } = await readRulebook(context);
      if (!countryFile) return;
      await refuseIfUsed(context, { id: countryFile.id, name: countryFile.fileName });
      await change(context, { parts: { countryFile: null }, before: audited(countryFile) });
      await context.db.deleteFrom('countryFileParts').execute();
      unload(context.companyId);
    }),
  ];
}
