import type { WebSettings } from '#contract/access/applications';

export interface WebTemplate {
  name: string;
  exampleAddress: string;
  settingsAt(origin: string): Partial<WebSettings>;
}

const web = (
  name: string,
  host: string,
  path: string,
  fields?: Partial<WebSettings>,
): WebTemplate => ({
  name,
  exampleAddress: `${host}.hospital.example`,
  settingsAt: (origin) => ({ url: origin + path, ...fields }),
});

/** Only those whose button is no submit button need a selector. */
export const webTemplates: WebTemplate[] = [
  web('Moodle', 'learning', '/login/index.php'),
  web('OpenEMR', 'emr', '/interface/login/login.php?site=default'),
  web('Outlook Web App', 'mail', '/owa/', { submitSelector: '.signinbutton' }),
  web('Roundcube', 'mail', '/?_task=login'),
  web('WordPress', 'intranet', '/wp-login.php'),
];
