import { expect, test } from 'vitest';
import { useService } from '#tests/rigs/service.ts';
import { newClient } from '#tests/sync/scim/rig.ts';

const rig = useService();

test('a NUL in a path, a query, a credential or a form is refused as the caller’s mistake', async () => {
  const { company, token } = await newClient(rig);
  const host = company.companyHostName;
  const form = (body, headers) => ({
    method: 'POST',
    body,
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
  });
  const basic = (text) => ({ authorization: `Basic ${btoa(text)}` });
  const asClient = { headers: { authorization: `Bearer ${token}` } };
  const grant = 'grant_type=authorization_code&code=a';
  const requests = [
    ['/saml/a%00b/metadata'],
    ['/saml/a%00b/sso'],
    [`/saml/${host}/start/%00`],
    [`/saml/${host}/sso`, form('SAMLRequest=a&RelayState=%00')],
    ['/oidc/a%00b/.well-known/openid-configuration'],
    [`/oidc/${host}/auth?client_id=%00&response_type=code`],
    [`/oidc/${host}/token`, form(grant, basic('a\0:b'))],
    [`/oidc/${host}/token`, form(grant, basic('a%00:b'))],
    [`/oidc/${host}/token`, form(`${grant}&client_id=a%00`)],
    ['/idp/%00/start'],
    ['/scim/v2/Users/%00', asClient],
    ['/scim/v2/Users?filter=userName%20eq%20%22%00%22', asClient],
    ['/scim/v2/Users?filter=userName%20eq%20%22%5Cu0000%22', asClient],
    ['/api/GetJob/%00'],
    ['/Token', form('grant_type=password&username=%00&password=a')],
  ];
  for (const [route, options] of requests) {
    const { status } = await fetch(rig.url + route, { redirect: 'manual', ...options });
    expect.soft([400, 401], `${route} ${options?.body}`).toContain(status);
  }
});
