// The line and the approvals take a dozen calls, so tests that only begin from there store their outcome.
import { findEntry, storeEntry } from '#internal/service/epcs/roster/prescriber.ts';
import { stampOf } from '#internal/service/epcs/settings.ts';
import { hardwareTokenFactor } from '#service/methods/hardware-tokens';
import { fullName } from '#service/people/users';
import { serviceActor } from '#service/platform/core';

/** Witnesses the password and the token of someone on the roster. It leaves no audit record. */
export function storeEnrolment(rig, { caller }, { uniqueUserId }, { isGranted }) {
  return rig.runtime.transact({ ...caller, actor: serviceActor }, undefined, async (context) => {
    const [entry, stamp] = [await findEntry(context, uniqueUserId), stampOf(context)];
    const [{ id, label, model }] = await hardwareTokenFactor.devices(context, entry.user);
    const credentials = [
      { factor: 'password', deviceId: 'password', label: '', model: null },
      { factor: 'hardwareToken', deviceId: id, label, model },
    ].map((held) => ({ ...held, testedAt: stamp.at, attested: stamp }));
    const terms = { signature: 'Zoë Okafor', text: 'The terms', at: stamp.at };
    const proofing = { ...stamp, fullName: fullName(entry.user), userName: entry.user.userName };
    const record = { proofing, terms, credentials };
    await storeEntry(context, { ...entry, record, grantedAt: isGranted ? context.now : null });
  });
}
