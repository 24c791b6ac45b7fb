import type { SamlAttribute, SamlSettings } from '#contract/access/applications';
import type { Template } from '#renderer/features/access/applications';

const oidc = (name: string, callback: string, home = '/'): Template => ({
  name,
  exampleAddress: `${name.toLowerCase()}.hospital.example`,
  settingsAt: (origin) => ({ redirectUris: [origin + callback], homeUrl: origin + home }),
});

export const oidcTemplates: Template[] = [
  oidc('GitLab', '/users/auth/openid_connect/callback'),
  oidc('Grafana', '/login/generic_oauth', '/login/generic_oauth'),
  oidc('Jenkins', '/securityRealm/finishLogin'),
  oidc('Nextcloud', '/apps/user_oidc/code'),
];

const sent = (sources: Record<string, SamlAttribute['source']>): SamlAttribute[] =>
  Object.entries(sources).map(([name, source]) => ({ name, source, value: '' }));

const saml = (
  name: string,
  exampleAddress: string,
  settingsAt: (origin: string) => Partial<SamlSettings>,
): Template => ({ name, exampleAddress, settingsAt });

export const samlTemplates: Template[] = [
  {
    name: 'Amazon Web Services',
    settingsAt: () => ({
      entityId: 'urn:amazon:webservices',
      consumerUrls: ['https://signin.aws.amazon.com/saml'],
      attributes: sent({
        'https://aws.amazon.com/SAML/Attributes/RoleSessionName': 'email',
        'https://aws.amazon.com/SAML/Attributes/Role': 'fixed',
      }),
    }),
  },
  saml('Salesforce', 'hospital.my.salesforce.com', (origin) => ({
    entityId: origin,
    consumerUrls: [origin],
  })),
  saml('ServiceNow', 'hospital.service-now.com', (origin) => ({
    entityId: origin,
    consumerUrls: [`${origin}/navpage.do`],
  })),
  saml('Slack', 'hospital.slack.com', (origin) => ({
    entityId: 'https://slack.com',
    consumerUrls: [`${origin}/sso/saml`],
    nameId: 'uniqueUserId',
    attributes: sent({ 'User.Email': 'email', first_name: 'firstName', last_name: 'lastName' }),
  })),
  saml('Zoom', 'hospital.zoom.us', (origin) => ({
    entityId: origin,
    consumerUrls: [`${origin}/saml/SSO`],
  })),
];
