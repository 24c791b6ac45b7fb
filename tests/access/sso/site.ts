// A web application on loopback, which signs people in with openid-client and with node-saml.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export async function startSite() {
  const site = {};
  let request;
  const routes = {
    '/login/generic_oauth': async (url) => {
      if (!url.searchParams.has('code')) return { to: (request = await site.party.begin()).url };
      site.tokens = await request.finish(url);
      const { name, amr, groups } = {
        ...site.tokens.claims(),
        ...(await site.party.userInfo(site.tokens)),
      };
      return { says: `${name} of ${groups} by ${amr.join('+')}` };
    },
    '/saml/login': async () => ({ to: await site.saml.getAuthorizeUrlAsync('', undefined, {}) }),
    '/saml/acs': async (_, body) => {
      const fields = Object.fromEntries(new URLSearchParams(body));
      site.response = Buffer.from(fields.SAMLResponse, 'base64').toString();
      const { profile } = await site.saml.validatePostResponseAsync(fields);
      return { says: `${profile.nameID} of ${profile.attributes.groups}` };
    },
  };
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, site.url);
    const { to, says } = await Promise.resolve(
      routes[url.pathname]?.(url, await text(incoming)) ?? { says: 'Goodbye' },
    ).catch((error) => ({ says: error.message }));
    response.writeHead(
      to ? 303 : 200,
      to ? { location: to } : { 'content-type': 'text/html; charset=utf-8' },
    );
    response.end(`<h1>${says}</h1>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // By number, so that to a browser it is another site than Lanyard's localhost.
  site.url = `http://127.0.0.1:${server.address().port}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}
