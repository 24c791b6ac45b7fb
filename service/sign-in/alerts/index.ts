export {
  alertsThatAre,
  closeAlert,
  closeUnlockRequests,
  countOpenAlerts,
  forgetAlertsAbout,
  isAlertOpen,
  raiseAlert,
  storeAlert,
} from './alerts.ts';
export * from './handlers.ts';
export * from './reactions.ts';
