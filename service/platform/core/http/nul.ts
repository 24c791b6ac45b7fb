// No name or value of Lanyard's holds a NUL, and PostgreSQL answers one with an error.
import type { FastifyInstance } from 'fastify';
import { refusal } from '#contract/platform/core';

const nul = /\0|%00/;

/** Node refuses one that stands in a header as it is, which leaves those that are encoded. */
function basicCredentialsIn(authorization = ''): string {
  return Buffer.from(/^Basic +(\S+)/i.exec(authorization)?.[1] ?? '', 'base64').toString();
}

/** For every route and protocol: its path, its query, its credentials and a form's fields. */
export function refuseNul(server: FastifyInstance): void {
  server.addHook('onRequest', ({ url, headers }, _, done) => {
    const hasNul = nul.test(url) || nul.test(basicCredentialsIn(headers.authorization));
    done(hasNul ? refusal('nulInRequest') : undefined);
  });
  server.addHook('preValidation', ({ headers, body }, _, done) => {
    const isForm = /^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '');
    const values: unknown[] = isForm && body ? Object.values(body).flat() : [];
    const hasNul = values.some((value) => typeof value === 'string' && value.includes('\0'));
    done(hasNul ? refusal('nulInRequest') : undefined);
  });
}
