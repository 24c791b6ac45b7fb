export { closeUnlockRequests, countOpenAlerts, forgetAlertsAbout, raiseAlert } from './alerts.ts';
export * from './handlers.ts';
