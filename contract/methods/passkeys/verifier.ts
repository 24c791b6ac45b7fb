const base64url = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

/** For whoever begins a ceremony: main, or a hosted page. */
export async function newVerifier(): Promise<{
  codeChallenge: string;
  answerWith: (code: string) => string;
}> {
  const verifier = base64url(crypto.getRandomValues(new Uint8Array(32)));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier));
  return {
    codeChallenge: base64url(new Uint8Array(digest)),
    answerWith: (code) => `${code}.${verifier}`,
  };
}
