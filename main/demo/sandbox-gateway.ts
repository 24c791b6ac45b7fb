// A payment gateway that moves no money, for the demo and the tests. It speaks the calls of
// docs/integration/payment-gateway.md, and keeps what it has done in a file.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { brandOf, sandboxPath, testCards } from '#contract/hosting/billing';
import { z } from '#contract/platform/core';
import { readIfPresent, writePrivateFile } from '#native/keychain';

export const sandboxKeys = { publicKey: 'sandbox-public', secretKey: 'sandbox-secret' };

/** Which of the test cards it is. The number itself is not kept. */
interface HeldCard {
  index: number;
  expiry: string;
  customer?: string;
}

const tokenRequest = z.object({
  card: z.object({ number: z.string(), expiration_date: z.string(), cvv: z.string() }),
});

const transaction = z.object({
  type: z.enum(['Sale', 'Verify']),
  nonce: z.string(),
  amount: z.string(),
  invoice_number: z.string().optional(),
  card: z.object({ token: z.string().optional(), payment_token: z.string().optional() }),
  customer: z.object({ customer_id: z.string(), action_code: z.int().optional() }),
});

type Transaction = z.infer<typeof transaction>;

interface Entry extends Pick<Transaction, 'type' | 'nonce' | 'amount' | 'invoice_number'> {
  customer: string;
  answer: { result_code: number; result_text: string };
}

interface Books {
  cards: Record<string, HeldCard | undefined>;
  entries: Entry[];
}

const approved = { result_code: 1, result_text: 'Approved' };
const declined = (reason: string) => ({ result_code: 2, result_text: reason });

export class SandboxGateway {
  readonly #file: string;
  readonly #books: Books;

  constructor(file: string) {
    this.#file = file;
    this.#books = JSON.parse(readIfPresent(file) ?? '{"cards":{},"entries":[]}') as Books;
  }

  /** The sales that were approved. */
  get charges(): Entry[] {
    return this.#books.entries.filter(
      ({ type, answer }) => type === 'Sale' && answer.result_code === 1,
    );
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url?.slice(sandboxPath.length)}`;
    const key = route === 'POST /Token/PaymentToken' ? 'publicKey' : 'secretKey';
    if (request.headers.authorization !== `Bearer ${sandboxKeys[key]}`)
      return void response.writeHead(401).end();

    const answer = await this.#carryOut(route, request).catch(() => 400);
    writePrivateFile(this.#file, JSON.stringify(this.#books));
    if (typeof answer === 'number') response.writeHead(answer).end();
    else if (answer)
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }

  /** Gives a body, a status, or null to leave the caller waiting. */
  async #carryOut(route: string, request: IncomingMessage): Promise<object | number | null> {
    if (route === 'POST /Token/PaymentToken')
      return { token_response: this.#tokenise(tokenRequest.parse(await json(request))) };
    if (route === 'POST /Transaction')
      return this.#transact(transaction.parse(await json(request)));
    const [, customer, token] =
      /^DELETE \/Customer\/DeleteCustomerToken\/(.+)\/(.+)$/.exec(route) ?? [];
    if (!customer || !token) return 404;
    const name = decodeURIComponent(token);
    if (this.#books.cards[name]?.customer === decodeURIComponent(customer))
      this.#books.cards[name] = undefined;
    return { customer_response: approved };
  }

  #tokenise({ card }: z.infer<typeof tokenRequest>): object {
    const index = testCards.findIndex(({ number }) => number === card.number);
    if (index < 0) return declined('This is a test gateway. Use one of its test cards');
    const token = `once-${randomUUID()}`;
    this.#books.cards[token] = { index, expiry: card.expiration_date };
    return { ...approved, payment_token: token };
  }

  #transact(request: Transaction): object | null {
    const { type, nonce, amount, invoice_number: invoice } = request;
    const earlier = this.#books.entries.find((entry) => entry.nonce === nonce);
    if (earlier) return { nonce, transaction_response: earlier.answer };

    const customer = request.customer.customer_id;
    const card = this.#takeCard(request);
    const does = card && type === 'Sale' ? testCards[card.index]?.does : 'approve';
    const refused = declined(card ? 'Insufficient funds' : 'The gateway does not know this card');
    const answer = card && does !== 'decline' ? this.#approve(request, card) : refused;
    this.#books.entries.push({ type, nonce, amount, invoice_number: invoice, customer, answer });
    return does === 'timeOut' ? null : { nonce, transaction_response: answer };
  }

  #takeCard({ card: { token, payment_token: once }, customer }: Transaction): HeldCard | undefined {
    const { cards } = this.#books;
    const card = cards[token ?? once ?? ''];
    if (token) return card?.customer === customer.customer_id ? card : undefined;
    if (!once || card?.customer) return undefined;
    cards[once] = undefined;
    return card;
  }

  #approve({ type, amount, customer }: Transaction, card: HeldCard): Entry['answer'] {
    const number = testCards[card.index]?.number ?? '';
    const token =
      customer.action_code === 1 && `card-${customer.customer_id}-${card.index}-${card.expiry}`;
    if (token) this.#books.cards[token] = { ...card, customer: customer.customer_id };
    const details = {
      ...{
        type,
        transaction_id: `test-${this.#books.entries.length + 1}`,
        approved_amount: amount,
      },
      ...{ account_type: brandOf(number), account_last_4: number.slice(-4) },
      expiration_date: card.expiry,
      ...(token && { token }),
    };
    return { ...approved, ...details };
  }
}
