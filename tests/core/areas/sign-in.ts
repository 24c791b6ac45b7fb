export const whoMayCall = {
  'needs no credential': `factors.promptState sessions.remaining sessions.prompt sessions.choosePin`,
  '1 2 3 4 5 6 7 8 9 10': `sessions.freshFactors sessions.promptMe`,
};

export async function furnish() {
  return {};
}
