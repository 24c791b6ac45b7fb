// A card's number and security code go from here to the payment gateway, and nowhere else.
import { net } from 'electron';
import {
  billing,
  cardProblems,
  gatewayReason,
  isGatewayAddress,
  type TypedCard,
} from '#contract/hosting/billing';
import type { DesktopHandlers } from '#contract/hosting/desktop';
import { invalidFields, refusal, z } from '#contract/platform/core';
import { openInBrowser } from './browser.ts';
import type { OpenProfile } from './open-profile.ts';
import type { OperatorSession } from './operator-session.ts';

const tokenAnswer = z.object({
  token_response: z.object({
    result_code: z.coerce.number(),
    result_text: gatewayReason,
    payment_token: z.string().nullish(),
  }),
});

const twoDigits = (value: number): string => String(value % 100).padStart(2, '0');

/** Gives the gateway's one-time token for a card. */
export async function tokenise(
  operator: Pick<OperatorSession, 'call'>,
  card: TypedCard,
): Promise<string> {
  const problems = cardProblems(card, Date.now());
  if (Object.keys(problems).length > 0) throw invalidFields(problems);
  const { gateway } = await operator.call(billing.checkout, {});
  if (!gateway || !isGatewayAddress(gateway.url)) throw refusal('noGateway');

  const { cardNumber: number, expiryMonth, expiryYear, cvv } = card;
  const response = await net
    .fetch(`${gateway.url.replace(/\/+$/, '')}/Token/PaymentToken`, {
      method: 'POST',
      headers: { authorization: `Bearer ${gateway.publicKey}`, 'content-type': 'application/json' },
      body: JSON.stringify({
        card: { number, expiration_date: twoDigits(expiryMonth) + twoDigits(expiryYear), cvv },
      }),
      ...({ cache: 'no-store', credentials: 'omit', redirect: 'error' } as const),
      signal: AbortSignal.timeout(gateway.timeoutSeconds * 1000),
    })
    .catch((error: unknown) => {
      const cause = error instanceof Error ? error.message.replace('net::', '') : '';
      throw refusal('gatewayUnreachable', { cause });
    });

  const answer = tokenAnswer.safeParse(await response.json().catch(() => undefined)).data;
  if (!answer) throw refusal('gatewayUnclear', { cause: `HTTP ${response.status}` });
  const { result_code: code, result_text: reason, payment_token: token } = answer.token_response;
  if (code !== 1 || !token) throw refusal('cardRefused', { reason });
  return token;
}

export function cardHandlers(
  openProfile: OpenProfile,
): Pick<DesktopHandlers, 'addCard' | 'payWithCard' | 'openSellerPage'> {
  return {
    async addCard({ card, ...rest }) {
      const { operator } = openProfile.connection;
      return operator.call(billing.addCard, {
        ...rest,
        paymentToken: await tokenise(operator, card),
      });
    },
    async payWithCard({ card, ...rest }) {
      const { operator } = openProfile.connection;
      return operator.call(billing.pay, { ...rest, paymentToken: await tokenise(operator, card) });
    },
    async openSellerPage({ page }) {
      const { seller } = await openProfile.connection.operator.call(billing.checkout, {});
      const url = URL.parse(seller[page]);
      if (url?.protocol !== 'https:') throw refusal('browserNotOpened');
      await openInBrowser(url.href);
    },
  };
}
