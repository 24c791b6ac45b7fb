// A site with a sign-in form of its own, for the demo's web, RPA and SAML applications. It takes anyone.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';

export const simulatedSitePath = '/simulated-site';

const signInForm = `<form method="post">
  <p><label>User name <input name="username"></label></p>
  <p><label>Password <input name="password" type="password"></label></p>
  <button type="submit">Sign in</button>
</form>`;

const escaped = (typed: string): string =>
  typed.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);

const pageWith = (body: string): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<body style="font: 16px/1.5 system-ui; max-width: 30em; margin: 4em auto">
<h1>Simulated site</h1><p>It is part of Lanyard's demo, and checks no password or signature.</p>${body}`;

export async function answerAsSite(
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const form = new URLSearchParams(await text(request));
  const assertion = Buffer.from(form.get('SAMLResponse') ?? '', 'base64').toString();
  const userName = form.get('username') ?? /<saml:NameID[^>]*>([^<]*)/.exec(assertion)?.[1];
  const body = userName ? `<h2>Signed in as ${escaped(userName)}</h2>` : signInForm;
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pageWith(body));
}
