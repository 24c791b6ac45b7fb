// The least that reading a badge can take: the console's binding, in the console's runtime.
import * as pcsc from 'smartcard';

const context = new pcsc.Context();
new pcsc.ReaderMonitor().start(async ({ type, reader }) => {
  if (type === 'reader-attached' && reader.endsWith('00 00')) process.send('ready');
  if (type !== 'card-inserted') return;
  const card = await context.listReaders()[0].connect(pcsc.SCARD_SHARE_SHARED);
  await card.transmit([0xff, 0xca, 0, 0, 0]);
  process.send(Date.now());
  card.disconnect(pcsc.SCARD_LEAVE_CARD);
});
