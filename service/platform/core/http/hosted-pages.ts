import type { FastifyInstance, FastifyReply } from 'fastify';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { hostedPaths, refusal } from '#contract/platform/core';

const contentTypes: Record<string, string | undefined> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.webmanifest': 'application/manifest+json',
};

function policyWith(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Serves the pages for browsers and phones, which are built into `folder`. */
export function addHostedPages(server: FastifyInstance, folder: string): void {
  const read = (name: string): Promise<Buffer> =>
    readFile(path.join(folder, name)).catch(() => Promise.reject(refusal('unknownRoute')));

  const page = async (_: unknown, reply: FastifyReply): Promise<FastifyReply> => {
    const nonce = randomBytes(16).toString('base64');
    const html = (await read('index.html')).toString().replaceAll('CSP_NONCE', nonce);
    return reply
      .header('content-security-policy', policyWith(nonce))
      .header('cache-control', 'no-store')
      .type('text/html; charset=utf-8')
      .send(html);
  };
  for (const route of hostedPaths) server.get(route, page);

  const compressed = new Map<string, Promise<Buffer>>();

  server.get<{ Params: { name: string } }>('/hosted/:name', async (request, reply) => {
    const { name } = request.params;
    const type = /^\w[\w.-]*$/.test(name) && contentTypes[path.extname(name)];
    if (!type) throw refusal('unknownRoute');
    const content = await read(name);
    // A built file's name changes when its content does.
    const isBuilt = /-[\w-]{8}\.\w+$/.test(name);
    void reply
      .type(type)
      .header('vary', 'accept-encoding')
      .header('cache-control', isBuilt ? 'public, max-age=31536000, immutable' : 'no-cache');
    const takesGzip = /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
    if (!isBuilt || !takesGzip || !type.startsWith('text/')) return reply.send(content);

    if (!compressed.has(name)) compressed.set(name, promisify(gzip)(content));
    return reply.header('content-encoding', 'gzip').send(await compressed.get(name));
  });
}
