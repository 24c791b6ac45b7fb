import { hardwareTokens } from '#contract/methods/hardware-tokens';

export const whoMayCall = {
  '1 2 4 5 6 8 10': 'tokens.list tokens.counts tokens.ofUser tokens.yubiKey',
  '1 2 4 5 8 10': `tokens.activate tokens.resync tokens.takeBack tokens.reportLost
    tokens.reportFound`,
  '1 2 4 10': 'tokens.add tokens.setModel tokens.delete tokens.upload tokens.startImport',
};

export async function furnish({ call }, { mark }) {
  const key = { type: 'yubico', secret: 'a1'.repeat(16), privateId: 'b2'.repeat(6) };
  const publicId = 'vvcccccccccb';
  const { tokenId } = await call(hardwareTokens.add, { ...key, publicId, serial: mark });
  const codes = { code: '123456', nextCode: '654321' };
  return {
    ids: { tokenId, tokenIds: [tokenId] },
    inputs: {
      'tokens.yubiKey': { publicId },
      'tokens.add': { ...key, serial: 'New' },
      'tokens.activate': { ...codes, serial: mark },
      'tokens.setModel': { tokenIds: [tokenId], model: 'H6' },
      'tokens.resync': codes,
    },
  };
}
