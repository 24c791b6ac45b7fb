export const whoMayCall = {
  '1 2 3 4 5 6 8 10': `dashboard.applications dashboard.details dashboard.attention
    dashboard.newArrivals dashboard.signIns`,
};
