import {
  attest,
  choosePin,
  signDuties,
  signWithTwoFactors,
  startLine,
  testFactor,
  witnessIdentity,
} from '#tests/epcs/screens.ts';
import { signNotice, slowly, takeBack } from '#tests/methods/biometrics/screens.ts';
import {
  button,
  card,
  checkScreen,
  dialog,
  expect,
  goTo,
  heading,
  notice,
  pick,
  test,
  useMenu,
} from '#tests/rigs/console.ts';

test('one person alone takes a clinician through the line, with her face, to a passed check', async ({
  desk,
}) => {
  const page = await desk.openDemo();
  const panel = page.getByRole('complementary', { name: 'Demo panel' });
  const credentialsOf = async (name) => {
    const section = card(page, `Credentials of ${name}`);
    const token = section.getByRole('button');
    return {
      password: (await section.getByText(/^Password: /).textContent()).slice('Password: '.length),
      async press() {
        const before = await token.textContent();
        await token.click();
        await expect(token).not.toHaveText(before);
        return /\d{6}/.exec(await token.textContent())[0];
      },
    };
  };
  const become = async (name) => {
    await panel.getByRole('button', { name: new RegExp(`^${name}`) }).click(slowly);
    await expect(page.getByRole('banner')).toContainText(name);
    return credentialsOf(name);
  };

  const enroller = await become('Elena Petrova');
  await useMenu(page, 'Actions for EPCS enrolment', 'Edit');
  await page.getByRole('button', { name: 'Steps' }).click();
  await page.getByRole('option', { name: 'Face or palm' }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Save').click();
  await startLine(page);
  await expect(heading(page)).toHaveText('Carmen Ibáñez');
  await checkScreen(page, 'demo-line');
  await witnessIdentity(page);
  for (const prompt of ['Place the badge', 'Tap the same badge again']) {
    await expect(page.getByText(prompt)).toBeVisible();
    await panel.getByRole('button', { name: 'Spare 5C3E91D7' }).click();
  }
  await pick(page, 'Serial number', 'DEMO-0001');
  const [code] = /\d{6}/.exec(await card(page, 'Simulated hardware token').textContent());
  await page.getByLabel('Code', { exact: true }).fill(code);
  await button(page, 'Activate').click();

  await button(page, 'Hand over the screen').click();
  await signDuties(page, 'Carmen Ibáñez');
  await signNotice(page);
  await button(page, 'Verify').click(slowly);
  await expect(heading(page)).toContainText('PIN', slowly);
  await choosePin(page, '483920');
  await testFactor(page, 'Password', (await credentialsOf('Carmen Ibáñez')).password);
  await testFactor(page, 'PIN', '483920');
  await takeBack(page, enroller);
  await expect(card(page, 'Attest')).toContainText('No laboratory report');
  await attest(page, enroller);
  await expect(notice(page)).toContainText('Carmen Ibáñez is enrolled');
  await button(page, 'Leave the line').click();

  const signers = {
    'Aiko Fujimoto': 'Approve',
    'Gustav Sørensen': 'Approve',
    'Priya Nair': 'Enter',
    'Tomás Vidal': 'Execute',
  };
  for (const [index, [name, verb]] of Object.entries(signers).entries()) {
    const signer = await become(name);
    await goTo(page, 'Approvals');
    await button(page, index === 0 ? 'Approve 2 prescribers' : verb).click();
    await signWithTwoFactors(page, verb, signer);
    await expect(notice(page)).toContainText(
      verb === 'Execute' ? '2 prescribers can now sign' : 'Signed',
    );
  }
  await goTo(page, 'Prescribers');
  await expect(page.getByRole('radio', { name: 'Active 3' })).toBeVisible();
  await checkScreen(page, 'demo-roster');
  await page.getByRole('row', { name: 'Ibáñez' }).click();
  await button(page, 'Test an EMR check').click();
  await expect(dialog(page)).toContainText('It passes');
});
