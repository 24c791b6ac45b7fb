export interface CardFacts {
  /** The gateway's lasting name for the card. */
  token: string;
  brand: string;
  lastFour: string;
  /** MMYY. */
  expiry: string;
}

export interface Customer {
  hostName: string;
  name: string;
}

export interface ChargeRequest {
  /** The gateway must treat a repeat of it as the same charge, and answer as it did before. */
  nonce: string;
  cents: number;
  /** Before a restore, this nonce may have been charged for an amount that is no longer known. */
  mayRepeat?: boolean;
  invoiceNumber: string;
  customer: Customer;
  source: { token: string } | { paymentToken: string; savesCard: boolean };
}

export type ChargeOutcome =
  | { state: 'approved'; transactionId: string; cardLabel: string | null; card: CardFacts | null }
  | { state: 'declined'; note: string }
  /** The card may or may not have been charged. */
  | { state: 'pending'; note: string };

/** All that billing asks of a payment provider. */
export interface PaymentGateway {
  /** Never rejects. */
  charge(request: ChargeRequest, stopping?: AbortSignal): Promise<ChargeOutcome>;
  /** Turns a one-time token into a lasting one, with no charge. */
  keepCard(customer: Customer, paymentToken: string): Promise<CardFacts>;
  forgetCard(customer: Customer, token: string): Promise<void>;
}

export const cardLabel = ({ brand, lastFour }: Pick<CardFacts, 'brand' | 'lastFour'>): string =>
  `${brand} •••• ${lastFour}`;
