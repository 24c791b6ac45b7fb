// A hosted page never sees its token: it travels in a cookie that scripts cannot read.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { headers } from '#contract/platform/core';
import type { PublicAddress } from '../context.ts';

const isSecure = ({ url }: PublicAddress): boolean => url.startsWith('https:');

/** The prefix keeps other hosts of the same domain from planting one. */
const nameAt = (address: PublicAddress): string =>
  isSecure(address) ? '__Host-lanyard' : 'lanyard';

/** Another site's page cannot set a header of its own, so this also keeps forged requests out. */
export function isFromHostedPage(request: FastifyRequest): boolean {
  return request.headers[headers.hosted] !== undefined;
}

export function bearerFromCookie(
  request: FastifyRequest,
  address: PublicAddress,
): string | undefined {
  const token = request.cookies[nameAt(address)];
  return token && `Bearer ${token}`;
}

/** Returns the answer without its tokens. */
export function moveTokenToCookie(
  reply: FastifyReply,
  address: PublicAddress,
  answer: unknown,
): unknown {
  if (typeof answer !== 'object' || answer === null || !('accessToken' in answer)) return answer;
  const options = {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: isSecure(address),
  } as const;
  void reply.setCookie(nameAt(address), String(answer.accessToken), options);
  return { ...answer, accessToken: '', refreshToken: '' };
}
