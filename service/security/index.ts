export {
  closeAlert,
  closeUnlockRequests,
  countOpenAlerts,
  forgetAlertsAbout,
  isAlertOpen,
  raiseAlert,
  storeAlert,
} from './alerts.ts';
export * from './handlers.ts';
