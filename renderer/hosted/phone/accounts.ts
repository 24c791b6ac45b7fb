// The accounts that this phone answers for. Each has a key that the browser will use and never give out.
import {
  phones,
  signedByPhone,
  type PhoneEnrolment,
  type Push,
  type PushAnswer,
} from '#contract/methods/phones';
import { refusal, type OutputOf } from '#contract/platform/core';
import { agent } from '#contract/sync/devices';
import { callService } from '../call-service.ts';

export interface Account {
  phoneId: string;
  fullName: string;
  companyHostName: string;
  privateKey: CryptoKey;
}

function settled<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(refusal('phoneCannotKeepKey'));
  });
}

async function inStore<Value>(ask: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  const opening = indexedDB.open('lanyard-phone', 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore('accounts', { keyPath: 'phoneId' });
  const database = await settled(opening);
  return settled(
    ask(database.transaction('accounts', 'readwrite').objectStore('accounts')),
  ).finally(() => database.close());
}

export const storedAccounts = (): Promise<Account[]> =>
  inStore((store) => store.getAll() as IDBRequest<Account[]>);

export const forgetAccount = ({ phoneId }: Account): Promise<undefined> =>
  inStore((store) => store.delete(phoneId));

const base64 = (bytes: ArrayBuffer): string => btoa(String.fromCharCode(...new Uint8Array(bytes)));

function platform(): 'ios' | 'android' | 'other' {
  if (/iPhone|iPad/.test(navigator.userAgent)) return 'ios';
  return navigator.userAgent.includes('Android') ? 'android' : 'other';
}

export async function addAccount({
  codeId,
  fullName,
  companyHostName,
}: PhoneEnrolment): Promise<void> {
  if (!isSecureContext) throw refusal('phoneNeedsHttps');
  const { privateKey, publicKey } = await crypto.subtle.generateKey(
    { name: 'ECDSA', namedCurve: 'P-256' },
    false,
    ['sign'],
  );
  const exported = base64(await crypto.subtle.exportKey('spki', publicKey));
  const { phoneId } = await callService(phones.register, {
    codeId,
    publicKey: exported,
    platform: platform(),
  });
  await inStore((store) =>
    store.put({ phoneId, fullName, companyHostName, privateKey } satisfies Account),
  );
  // Or the browser may clear the key away when it is short of room.
  void navigator.storage.persist();
}

async function sign({ privateKey }: Account, text: string): Promise<string> {
  return base64(
    await crypto.subtle.sign(
      { name: 'ECDSA', hash: 'SHA-256' },
      privateKey,
      new TextEncoder().encode(text),
    ),
  );
}

export async function waitingPushes(account: Account): Promise<Push[]> {
  const [{ phoneId }, time] = [account, Date.now()];
  const signature = await sign(account, signedByPhone.look(phoneId, time));
  return (await callService(phones.waitingPushes, { phoneId, time, signature })).rows;
}

export async function lockComputers(
  account: Account,
): Promise<OutputOf<typeof agent.lockFromPhone>> {
  const [{ phoneId }, time] = [account, Date.now()];
  const signature = await sign(account, signedByPhone.lock(phoneId, time));
  return callService(agent.lockFromPhone, { phoneId, time, signature });
}

export async function answerPush(
  account: Account,
  { pushId }: Push,
  answer: PushAnswer,
  number?: string,
): Promise<void> {
  const given = { phoneId: account.phoneId, pushId, answer, number };
  await callService(phones.answerPush, {
    ...given,
    signature: await sign(account, signedByPhone.answer(given)),
  });
}
