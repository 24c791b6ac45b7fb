import { customers } from '#contract/hosting/customers';
import { button, expect, goTo, test } from '#tests/rigs/component.ts';

const customer = (companyName) => ({
  ...{ companyName, hostName: companyName.toLowerCase(), ownerAccess: 'temporaryPassword' },
  ...{ firstName: 'Amara', userName: 'amara', email: 'amara@clinic.example' },
});

test("a row's menu stays open while the list changes", async ({ desk }) => {
  const page = await desk.openSignedIn();
  async function addBehindItsBack(name) {
    await desk.api(customers.create, customer(name));
    await expect(page.locator('td', { hasText: name }).first()).toBeVisible();
  }
  await goTo(page, 'Accounts');
  await addBehindItsBack('Birchwood');

  await button(page, 'Actions for Birchwood').click();
  await addBehindItsBack('Cedar');
  await page.getByRole('menuitem', { name: 'Deactivate account' }).click();
  await expect(page.getByRole('alertdialog')).toContainText('Birchwood');
});
