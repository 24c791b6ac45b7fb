// The gateway calls of docs/integration/payment-gateway.md.
import { randomUUID } from 'node:crypto';
import { centsOf, decimalOf, formatDollars, gatewayReason } from '#contract/hosting/billing';
import { failureOf, message, refusal, z } from '#contract/platform/core';
import { fetchOutside } from '#service/platform/core';
import {
  cardLabel,
  type CardFacts,
  type ChargeOutcome,
  type ChargeRequest,
  type Customer,
  type PaymentGateway,
} from './gateway.ts';
import type { StoredGateway } from './seller.ts';

const approved = 1;

const asText = z.union([z.string().max(500), z.number().transform(String)]);

const result = z.object({ result_code: asText.transform(Number), result_text: gatewayReason });

const cardDetails = z.object({
  account_type: z.string().max(30),
  account_last_4: z.string().regex(/^\d{4}$/),
});

const keptCard = cardDetails.extend({
  token: asText.pipe(z.string().min(1)),
  expiration_date: z.string().regex(/^\d{4}$/),
});

const transactionAnswer = z.object({
  nonce: z.string(),
  transaction_response: result
    .extend({ transaction_id: asText.nullish(), approved_amount: asText.nullish() })
    .loose(),
});

const deletionAnswer = z.object({ customer_response: result });

const unclear = (cause: 'shape' | 'nonce' | 'amount') =>
  refusal('gatewayUnclear', { cause: message('gatewayFaults', cause) });

function cardIn(answer: unknown): CardFacts | null {
  const { data } = keptCard.safeParse(answer);
  if (!data) return null;
  const { token, account_type: brand, account_last_4: lastFour, expiration_date: expiry } = data;
  return { token, brand, lastFour, expiry };
}

export function httpGateway({ url, secretKey, timeoutSeconds }: StoredGateway): PaymentGateway {
  async function call<Answer>(
    route: `${'POST' | 'DELETE'} ${string}`,
    answer: z.ZodType<Answer>,
    { body, signal }: { body?: object; signal?: AbortSignal | undefined } = {},
  ): Promise<Answer> {
    const [method = '', path = ''] = route.split(' ');
    const response = await fetchOutside(`${url.replace(/\/+$/, '')}/${path}`, {
      // Only the operator can set this address.
      reach: 'anywhere',
      method,
      headers: { authorization: `Bearer ${secretKey}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      seconds: timeoutSeconds,
      signal,
    });
    const parsed = answer.safeParse(await response.json().catch(() => undefined));
    if (parsed.success && response.status < 500) return parsed.data;
    throw response.ok
      ? unclear('shape')
      : refusal('gatewayUnclear', { cause: `HTTP ${response.status}` });
  }

  async function transact(
    type: 'Sale' | 'Verify',
    request: Omit<ChargeRequest, 'invoiceNumber'> & { invoiceNumber?: string },
    signal?: AbortSignal,
  ) {
    const { nonce, cents, customer, source, invoiceNumber } = request;
    const saving = 'savesCard' in source && source.savesCard;
    const body = {
      ...{ type, nonce, amount: decimalOf(cents), method: 'CC', market_code: 'E' },
      invoice_number: invoiceNumber,
      card: 'token' in source ? { token: source.token } : { payment_token: source.paymentToken },
      customer: {
        customer_id: customer.hostName,
        ...(saving && { first_name: customer.name, action_code: 1 }),
      },
    };
    const answer = await call('POST Transaction', transactionAnswer, { body, signal });
    if (answer.nonce !== nonce) throw unclear('nonce');
    return {
      ...answer.transaction_response,
      card: saving ? cardIn(answer.transaction_response) : null,
      facts: cardDetails.safeParse(answer.transaction_response).data,
    };
  }

  async function sell(request: ChargeRequest, stopping?: AbortSignal): Promise<ChargeOutcome> {
    const { facts, card, ...answer } = await transact('Sale', request, stopping);
    if (answer.result_code !== approved) return { state: 'declined', note: answer.result_text };
    const cents = centsOf(answer.approved_amount ?? '');
    if (cents !== request.cents && !(cents && request.mayRepeat)) throw unclear('amount');
    const label = facts && cardLabel({ brand: facts.account_type, lastFour: facts.account_last_4 });
    const id = answer.transaction_id ?? request.nonce;
    const transactionId =
      cents === request.cents
        ? id
        : message('gatewayFaults', 'paidBefore', { id, amount: formatDollars(cents) });
    return { state: 'approved', transactionId, cardLabel: label ?? null, card };
  }

  return {
    // Even a refusal of the key says nothing of what an earlier try of the same nonce did.
    charge: (request, stopping) =>
      sell(request, stopping).catch((error: unknown) => ({
        state: 'pending',
        note: failureOf(error).message,
      })),

    async keepCard(customer: Customer, paymentToken: string) {
      const source = { paymentToken, savesCard: true };
      const answer = await transact('Verify', { nonce: randomUUID(), cents: 0, customer, source });
      if (answer.result_code !== approved)
        throw refusal('cardRefused', { reason: answer.result_text });
      if (!answer.card) throw unclear('shape');
      return answer.card;
    },

    async forgetCard({ hostName }, token) {
      const path = [hostName, token].map(encodeURIComponent).join('/');
      const { customer_response: answer } = await call(
        `DELETE Customer/DeleteCustomerToken/${path}`,
        deletionAnswer,
      );
      if (answer.result_code !== approved)
        throw refusal('cardNotDeleted', { reason: answer.result_text });
    },
  };
}
