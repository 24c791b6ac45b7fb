import { applications } from '#contract/access/applications';

export const firefox =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';

/** An application, and `verify`, which calls as it would for a person at 10.20.4.17. */
export async function addApplication(rig, company, fields) {
  const owner = await company.session();
  const added = await owner(applications.add, { name: 'Charts', isForEveryone: true, ...fields });
  const { applicationKey, applicationSecret } = added;
  const usual = { applicationKey, applicationSecret, address: '10.20.4.17', userAgent: firefox };
  const verify = (input, call = rig.anyone) => call(applications.verify, { ...usual, ...input });
  return { ...added, verify };
}

export const withPassword = ({ userName }, answer) => ({ userName, factor: 'password', answer });
