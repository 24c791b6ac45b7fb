import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };
import es from './words.es.json' with { type: 'json' };

export default {
  words: { en, es },
  errors: {
    stationNotApproved: [403, 120],
    stationProofInvalid: [403, 120],
    stationNotFound: [404, 107],
  },
  events: {
    stationRegistered: { type: 330, touches: ['stations', 'biometrics'] },
    stationChanged: { type: 331, touches: ['stations', 'biometrics', 'workstation'] },
  },
  permissions: {
    'stations.view': { position: 500, roles: ['helpDesk'] },
    'stations.approve': { position: 510 },
  },
  paths: {
    stations: '/dashboard/stations',
  },
  menu: {
    stations: { position: 70, id: 8, section: 'desk', permission: 'stations.view' },
  },
  help: { stations: 'help-desk/desk.md#stations' },
} as const satisfies Definition;
