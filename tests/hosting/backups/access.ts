export const whoMayCall = {
  '1 2 5 6 10': 'backups.lastRestore',
  '1 10': `backups.overview backups.saveSchedule backups.start backups.download backups.beginRestore
    backups.showPhrase backups.confirmPhrase backups.confirmReview`,
};

export const furnish = () => ({
  inputs: {
    'backups.saveSchedule': { everyHours: 24, keep: 7 },
    'backups.download': { fileName: 'lanyard-20310304T090000Z-0a1b2c3d.backup', start: 0 },
  },
});
