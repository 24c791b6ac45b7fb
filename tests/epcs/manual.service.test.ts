import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { findProgram, skipReason } from '#tests/rigs/programs.ts';
import { password, useService } from '#tests/rigs/service.ts';
import { newHospital } from './rig.ts';

const rig = useService();
const page = readFileSync(new URL('../../docs/integration/epcs-emr.md', import.meta.url), 'utf8');
const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(page)[1];

test("the manual's example is refused before approval, and then prints the answer that it shows", async ({
  skip,
}) => {
  const reason = skipReason(
    ['sh', 'curl', 'jq'].every((name) => findProgram(name)),
    'sh, curl and jq',
  );
  skip(Boolean(reason), reason);
  const { emr, addMember, addPrescriber, enrol, approve } = await newHospital(rig);
  const shown = JSON.parse(block('json'));
  const doctor = await addPrescriber(shown.prescriber, await addMember({ userName: 'zokafor' }));
  await enrol(doctor);
  const env = {
    PATH: process.env.PATH,
    LANYARD_URL: rig.url,
    APPLICATION_KEY: emr.applicationKey,
    APPLICATION_SECRET: emr.applicationSecret,
    EMR_ID: doctor.emrId,
    PASSWORD: password,
    TOKEN_CODE: doctor.token.press().answer,
  };
  const run = () => promisify(execFile)('sh', ['-c', block('sh')], { env });

  await expect(run()).rejects.toMatchObject({
    code: 1,
    stderr: 'prescriberNotActive: Signing has not been granted: nobody has approved it yet.\n',
  });
  await approve(doctor);
  expect(JSON.parse((await run()).stdout)).toMatchObject(shown);
});
