import { app, net, protocol } from 'electron';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { bundlePath } from '../paths.ts';

const scheme = 'lanyard';
export const appOrigin = `${scheme}://console`;

/** `npm run dev` sets this. An installed app never heeds it. */
const devServer = app.isPackaged ? undefined : process.env.LANYARD_DEV_SERVER;

const contentTypes: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};

function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'none'",
    `script-src 'self'${devServer ? ` 'nonce-${nonce}'` : ''}`,
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    ...(devServer ? [`connect-src ${devServer.replace('http', 'ws')}`] : []),
  ].join('; ');
}

async function servePage(): Promise<Response> {
  const page = await (devServer
    ? (await net.fetch(devServer)).text()
    : readFile(bundlePath('renderer/index.html'), 'utf8'));
  const nonce = randomBytes(16).toString('base64');
  return new Response(page.replaceAll('CSP_NONCE', nonce), {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': contentSecurityPolicy(nonce),
    },
  });
}

async function serve(request: Request): Promise<Response> {
  const { host, pathname, search } = new URL(request.url);
  const notFound = new Response(null, { status: 404 });
  if (`${scheme}://${host}` !== appOrigin) return notFound;
  if (request.headers.get('accept')?.includes('text/html')) return servePage();
  if (devServer) return net.fetch(devServer + pathname + search);

  // A plain file name in one folder, so no path can lead out of it.
  const [, name = ''] = /^\/assets\/([\w-][\w.-]*)$/.exec(pathname) ?? [];
  const type = contentTypes[path.extname(name)];
  const content =
    type && (await readFile(bundlePath(`renderer/assets/${name}`)).catch(() => undefined));
  return content
    ? new Response(content, {
        headers: { 'content-type': type, 'x-content-type-options': 'nosniff' },
      })
    : notFound;
}

/** Must be called before the app is ready. */
export function declareAppProtocol(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function serveAppProtocol(): void {
  protocol.handle(scheme, serve);
}
