// The clients share the machine with the service, and `fetch` would cost them several times more.
import { Agent, request } from 'node:http';
import { readEnvelope, requestFor, unwrap } from '#contract/platform/core';

const agent = new Agent({ keepAlive: true });

export function send(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { ...options, agent }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (part) => (text += part));
      response.on('end', () => resolve({ headers: response.headers, text }));
    });
    sent.on('error', reject).end(body);
  });
}

/** `via` sends a request to a path. */
export async function callBy(via, operation, input, headers) {
  const { method, path, body } = requestFor(operation, input);
  const sent = { method, body, headers: { 'content-type': 'application/json', ...headers } };
  return unwrap(readEnvelope((await via(path, sent)).text));
}
