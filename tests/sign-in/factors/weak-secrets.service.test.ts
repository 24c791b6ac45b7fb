import path from 'node:path';
import { expect, test } from 'vitest';
import { backups } from '#contract/hosting/backups';
import { sessions } from '#contract/sign-in/sessions';
import { commandActor, createCompany, makeBackup, restoreBackup } from '#service';
import { findUser } from '#service/people/users';
import { hashSecret, storeSecretHash } from '#service/sign-in/factors';
import { finished } from '#tests/rigs/files.ts';
import { failure, newDatabase, password, pin, useService } from '#tests/rigs/service.ts';

const rig = useService();
const problem = async (calling) => Object.values((await failure(calling)).fields ?? {}).join();

test('the desk refuses a common PIN or password, or one that is made of a name', async () => {
  const company = await rig.newCompany();
  const nurse = await company.addPerson();
  const set = (answers) => problem(company.setSecrets(nurse, answers));
  for (const weak of ['123456', '121212', '147258', '112358'])
    expect(await set({ pin: weak })).toMatch(/PIN is too easy to guess/);
  expect(await set({ password: 'Welcome123!' })).toMatch(/too common/);
  expect(await set({ password: 'Okafor-Zoe-2031!' })).toMatch(/name/);
  expect(await set({ password: 'HarbourGeneral#2031' })).toMatch(/name/);
  await company.setSecrets(nurse, { password, pin });
});

test('a weak password that is stored still signs in, and cannot be changed to another', async () => {
  const company = await rig.newCompany();
  const { uniqueUserId } = await company.addPerson({ userName: 'nurse' });
  const hashed = await hashSecret('Password1!');
  await rig.runtime.transact(company.caller, undefined, async (context) =>
    storeSecretHash(context, await findUser(context, uniqueUserId), 'password', hashed),
  );
  expect((await company.signIn('nurse', 'Password1!')).accessToken).toBeTruthy();

  const change = { currentPassword: password, newPassword: 'Summer2031!' };
  const refused = await failure((await company.session())(sessions.changePassword, change));
  expect(refused.fields).toEqual({ newPassword: expect.stringMatching(/too common/) });
});

test.for(['Password1!', 'Riverside2031!', 'Ngozi.Adeyemi#1'])(
  'no company is founded with %s',
  async (weak) => {
    const founding = createCompany(
      rig,
      { actor: commandActor('test'), runsInstallation: false },
      {
        ...{ companyName: 'Riverside Clinic', hostName: 'riverside', userName: 'owner' },
        ...{ firstName: 'Ngozi', lastName: 'Adeyemi', email: 'n@riverside.example' },
        password: weak,
      },
    );
    expect(Object.keys((await failure(founding)).fields)).toEqual(['password']);
  },
);

test("a backup's password is held to the same", async () => {
  const company = await rig.newCompany({ runsInstallation: true });
  const owner = await company.session();
  const file = `${rig.database.file}.backup`;
  for (const weak of ['password', '12345678', 'Backup2031!', 'harbour general 2031']) {
    const schedule = { everyHours: 24, keep: 7, password: weak };
    expect(await problem(owner(backups.saveSchedule, schedule))).toMatch(/too common|name/);
    const making = makeBackup(rig.runtime, company.caller, { file, password: weak });
    expect(await problem(making)).toMatch(/too common|name/);
  }
  expect((await owner(backups.overview)).phrase).toBe('new');

  // A schedule that was saved with one still runs, and its backups still restore.
  await rig.runtime.transact(company.caller, undefined, ({ db, keyring }) => {
    const sealedPassword = keyring.seal('password', 'backup password');
    return db.updateTable('backupSchedules').set({ sealedPassword, phrase: null }).execute();
  });
  await owner(backups.saveSchedule, { everyHours: 6, keep: 7 });
  const { report } = await finished(owner, await owner(backups.start));
  const restored = await restoreBackup({
    file: path.join((await owner(backups.overview)).usualFolder, report.fileName),
    ...{ password: 'password', database: await newDatabase(), overwrites: false },
    ...{ dataKey: async () => rig.dataKey, actor: company.caller.actor, now: rig.clock.now },
  });
  expect(restored.rows).toBeGreaterThan(0);
});
