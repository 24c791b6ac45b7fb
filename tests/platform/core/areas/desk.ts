export const whoMayCall = {
  'needs no credential': `companies.handshake branding.forHost sessions.signIn sessions.answer
    sessions.choosePassword sessions.refresh setup.createFirstOwner`,

  '1 2 3 4 5 6 7 8 9 10': `jobs.get jobs.cancel jobs.download companies.settings companies.languages
    users.chooseLanguage stations.register factors.mine sessions.signOut sessions.operator
    sessions.idleness sessions.keepAlive sessions.changePassword sessions.confirmIdentity
    badges.layouts notifications.list notifications.markRead`,

  '1 2 3 4 5 6 8 10': `users.list users.counts users.get users.checkName groups.list groups.get
    groups.members groups.ofUser factors.list badges.lookUp badges.list audit.history
    helpDesk.diagnose dashboard.details dashboard.attention dashboard.newArrivals dashboard.signIns`,

  '1 2 4 5 8 10': `users.add users.edit factors.startEnrolment factors.finishEnrolment factors.remove
    factors.resetPassword badges.enrol badges.reportLost badges.remove`,

  '1 2 4 5 10': 'users.setLock sessions.endAll',

  '1 2 4 10': `users.setStatus users.delete users.restore users.offboard groups.add groups.edit
    groups.addMembers groups.removeMembers groups.delete imports.upload imports.inspect
    imports.start imports.latest`,

  '1 2 4 6 10': 'exports.start',

  '1 2 5 6 10': 'stations.list audit.list audit.get audit.verify',

  '1 2 6 10': `branding.get roles.list roles.get roles.menu users.administrators users.permissions
    apiKeys.list`,

  '1 2 10': `companies.saveSettings companies.saveCompany companies.saveSessionSettings
    companies.saveLanguages branding.save roles.add roles.edit roles.delete users.giveRole
    stations.setStatus apiKeys.create apiKeys.takeOver apiKeys.revoke badges.saveLayouts`,
};
