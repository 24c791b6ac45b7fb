import type { Definition } from '#contract/platform/core';
import en from './words.en.json' with { type: 'json' };

const touches = ['backups'] as const;

export default {
  words: { en },
  errors: {
    backupNotWritten: [500, 800],
    backupUnreadable: [422, 801],
    notABackup: [422, 809],
    backupDamaged: [422, 802],
    backupPasswordWrong: [422, 803],
    noRecoveryPhrase: [409, 804],
    backupTooNew: [422, 805],
    backupRunning: [409, 806],
    restoreWouldOverwrite: [409, 807],
    databaseInUse: [409, 808],
    restoreNeedsKey: [409, 859],
    backupNotFound: [404, 810],
    restoreUnreviewed: [403, 811],
  },
  events: {
    backupScheduleSaved: { type: 900, touches },
    backupStarted: { type: 901, touches },
    backupMade: { type: 902, touches },
    backupDownloaded: { type: 903, touches: [] },
    restoreBegun: { type: 904, touches: [] },
    backupRestored: { type: 905, touches },
    dataKeyRotated: { type: 906, touches: [] },
    recoveryPhraseShown: { type: 907, touches: [] },
    recoveryPhraseKept: { type: 908, touches },
    restoreReviewed: { type: 909, touches: ['backups', 'epcs'] },
  },
} as const satisfies Definition;
